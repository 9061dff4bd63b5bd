//! Fields that all the records of a source share, such as the `split` in the name of its folder.

use std::sync::Arc;

use super::Batch;
use crate::container::Labels;

impl Batch {
    /// Appends each label to the records that have named fields, but none of its name.
    pub(crate) fn append_labels(&mut self, labels: &Labels) {
        let Batch { columns, details, fields, text, .. } = self;
        let mut keep = |value: &str| {
            text.push_str(value);
            (text.len() - value.len()) as u32..text.len() as u32
        };
        let [empty, null] = ["", "null"].map(&mut keep);
        let mut spellings = |value: &Option<String>| {
            let json = serde_json::Value::from(value.as_deref()).to_string();
            [keep(value.as_deref().unwrap_or_default()), keep(&json)]
        };
        let values: Vec<_> = labels.iter().map(|(_, value)| spellings(value)).collect();
        // For each set of columns: how many it had, what stands for a gap, and what follows.
        let mut added = Vec::new();
        for columns in columns.iter_mut().map(Arc::make_mut) {
            let (width, mut tail) = (columns.names.len(), Vec::new());
            for ((name, _), value) in labels.iter().zip(&values) {
                if !columns.names.contains(name) {
                    columns.names.push(name.clone());
                    tail.push(value[usize::from(columns.json)].clone());
                }
            }
            columns.is_compact = false;
            added.push((width, if columns.json { &null } else { &empty }, tail));
        }
        for details in details {
            let Some((width, gap, tail)) = details.columns.map(|index| &added[index as usize])
            else {
                continue;
            };
            let start = fields.len();
            fields.extend_from_within(details.fields.start as usize..details.fields.end as usize);
            fields.resize(start + width, (*gap).clone());
            fields.extend_from_slice(tail);
            details.fields = start as u32..fields.len() as u32;
        }
    }
}
