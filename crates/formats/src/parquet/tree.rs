//! The type of a column: a tree of lists and structs, whose leaves Parquet stores one by one.

use std::sync::Arc;

use parquet::basic::{ConvertedType, LogicalType, Repetition};
use parquet::errors::Result;
use parquet::schema::types::{Type, TypePtr};

use super::arrow::Hint;
use super::scalar::{Meaning, Scalar};

/// A column, or a part of one.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    pub(super) name: String,
    pub(super) is_nullable: bool,
    pub(super) shape: Shape,
    /// The members of a struct, or the one item of a list. That of a map is a struct of two.
    pub(super) parts: Vec<Node>,
    /// The number by which table formats such as Iceberg know it.
    pub(super) id: Option<i32>,
    pub(super) hint: Option<Hint>,
    /// The categories of a leaf that has them, used or not. Only their place in a dictionary page
    /// gives their order.
    pub(super) categories: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Leaf(Scalar),
    /// It has an annotation if it stands for something else, such as a variant.
    Struct(Option<LogicalType>),
    List,
    Map,
}

impl Node {
    pub(super) fn new(name: &str, shape: Shape, parts: Vec<Node>) -> Node {
        let (name, categories) = (name.to_owned(), Vec::new());
        Node { name, is_nullable: true, shape, parts, id: None, hint: None, categories }
    }

    pub(super) fn leaf(name: &str, meaning: Meaning) -> Node {
        Node::new(name, Shape::Leaf(Scalar::new(meaning)), Vec::new())
    }

    pub(super) fn declared(field: &TypePtr) -> Node {
        let about = field.get_basic_info();
        let node = match about.repetition() {
            Repetition::REPEATED => Node::new(field.name(), Shape::List, vec![Node::one(field)]),
            _ => Node::one(field),
        };
        let is_nullable = about.repetition() == Repetition::OPTIONAL;
        Node { is_nullable, id: about.has_id().then(|| about.id()), ..node }
    }

    /// One value of `field`. Lists have had several forms, which the format's `LogicalTypes.md`
    /// tells apart. All have the same levels, so we write only the latest.
    fn one(field: &TypePtr) -> Node {
        use ConvertedType::{LIST, MAP, MAP_KEY_VALUE};
        let repeats = |field: &Type| field.get_basic_info().repetition() == Repetition::REPEATED;
        let members = |group: &'_ TypePtr| {
            if group.is_group() { group.get_fields().to_vec() } else { Vec::new() }
        };
        let about = field.get_basic_info();
        let (shape, parts) = match (about.converted_type(), &members(field)[..]) {
            _ if field.is_primitive() => (Shape::Leaf(Scalar::declared(field.clone())), Vec::new()),
            (kind @ (LIST | MAP | MAP_KEY_VALUE), [inner]) if repeats(inner) => {
                let is_item = inner.name() == "array" || inner.name().ends_with("_tuple");
                match &members(inner)[..] {
                    [_, _] if kind != LIST => (Shape::Map, vec![Node::one(inner)]),
                    [item] if !is_item && !repeats(item) => {
                        (Shape::List, vec![Node::declared(item)])
                    }
                    _ => (Shape::List, vec![Node::one(inner)]),
                }
            }
            (old, members) => {
                let annotation = about.logical_type_ref().filter(|_| old == ConvertedType::NONE);
                (Shape::Struct(annotation.cloned()), members.iter().map(Node::declared).collect())
            }
        };
        Node { is_nullable: false, ..Node::new(field.name(), shape, parts) }
    }

    /// How a file declares it.
    pub(super) fn declaration(&self) -> Result<TypePtr> {
        let repetition = if self.is_nullable { Repetition::OPTIONAL } else { Repetition::REQUIRED };
        let all = |parts: &[Node]| parts.iter().map(Node::declaration).collect::<Result<Vec<_>>>();
        let repeated = |name, parts| -> Result<_> {
            let group = Type::group_type_builder(name).with_repetition(Repetition::REPEATED);
            Ok(vec![Arc::new(group.with_fields(all(parts)?).build()?)])
        };
        let (annotation, fields) = match &self.shape {
            Shape::Leaf(Scalar { declared, width, .. }) => {
                let about = declared.get_basic_info();
                let leaf = Type::primitive_type_builder(&self.name, declared.get_physical_type())
                    .with_repetition(repetition)
                    .with_id(self.id)
                    .with_logical_type(about.logical_type_ref().cloned())
                    .with_converted_type(about.converted_type())
                    .with_precision(declared.get_precision())
                    .with_scale(declared.get_scale());
                let is_fixed =
                    declared.get_physical_type() == parquet::basic::Type::FIXED_LEN_BYTE_ARRAY;
                let length = width.filter(|_| is_fixed).map_or(-1, |width| width as i32);
                return Ok(Arc::new(leaf.with_length(length).build()?));
            }
            Shape::Struct(annotation) => (annotation.clone(), all(&self.parts)?),
            Shape::List => (Some(LogicalType::List), repeated("list", &self.parts)?),
            Shape::Map => (Some(LogicalType::Map), repeated("key_value", &self.parts[0].parts)?),
        };
        let group = Type::group_type_builder(&self.name).with_repetition(repetition);
        group
            .with_id(self.id)
            .with_logical_type(annotation)
            .with_fields(fields)
            .build()
            .map(Arc::new)
    }

    pub(super) fn scalar(&self) -> Option<&Scalar> {
        if let Shape::Leaf(scalar) = &self.shape { Some(scalar) } else { None }
    }

    pub(super) fn leaf_count(&self) -> usize {
        self.scalar().map_or_else(|| self.parts.iter().map(Node::leaf_count).sum(), |_| 1)
    }

    /// Its leaves, in the order in which they are stored.
    pub(super) fn leaves(&self) -> Vec<&Node> {
        self.scalar()
            .map_or_else(|| self.parts.iter().flat_map(Node::leaves).collect(), |_| vec![self])
    }

    pub(super) fn leaves_mut(&mut self) -> Vec<&mut Node> {
        if self.scalar().is_some() {
            return vec![self];
        }
        self.parts.iter_mut().flat_map(Node::leaves_mut).collect()
    }

    /// If its values are categories, whether they are in order.
    pub(super) fn is_ordered(&self) -> Option<bool> {
        Some(self.hint.as_ref()?.dictionary.as_ref()?.is_ordered)
    }

    /// Whether the same levels and bytes are the same value in both.
    pub(super) fn is_like(&self, other: &Node) -> bool {
        let has_names = matches!(self.shape, Shape::Struct(_));
        let alike =
            |(one, two): (&Node, &Node)| one.is_like(two) && (!has_names || one.name == two.name);
        let leaves = self.scalar().zip(other.scalar());
        self.is_nullable == other.is_nullable
            && leaves.map_or_else(|| self.shape == other.shape, |(one, two)| one.is_like(two))
            && self.parts.len() == other.parts.len()
            && self.parts.iter().zip(&other.parts).all(alike)
    }

    /// Makes room for the values of `other`, unless they are of another kind. Whether a number is
    /// exact in its new type is checked when it comes.
    pub(super) fn widen(&mut self, other: &Node) -> Option<()> {
        use Meaning::{Float, Integer, Null};
        self.is_nullable |= other.is_nullable;
        let meanings = [&*self, other].map(|node| node.scalar().map(|scalar| scalar.meaning));
        match (meanings, &self.shape, &other.shape) {
            ([_, Some(Null)], ..) => return Some(()),
            ([Some(Null), _], ..) => {
                *self = Node { name: self.name.clone(), is_nullable: true, ..other.clone() };
            }
            _ if [&*self, other].iter().any(|node| node.is_ordered() == Some(true)) => {
                // A file with no rows has no categories.
                if self.categories.is_empty() {
                    self.categories.clone_from(&other.categories);
                }
                let agrees = other.categories.is_empty() || self.categories == other.categories;
                (agrees && self.is_ordered() == other.is_ordered() && meanings[0] == meanings[1])
                    .then_some(())?;
            }
            (_, Shape::Leaf(one), Shape::Leaf(other)) if one.is_like(other) => {}
            ([Some(one @ (Integer { .. } | Float)), Some(two @ (Integer { .. } | Float))], ..) => {
                let meaning = match (one, two) {
                    (Float, _) | (_, Float) => Float,
                    (Integer { is_signed: false, .. }, Integer { is_signed: false, .. }) => one,
                    _ => Meaning::INT64,
                };
                (self.shape, self.hint) = (Shape::Leaf(Scalar::new(meaning)), None);
            }
            (_, Shape::List, Shape::List) | (_, Shape::Map, Shape::Map) => {
                self.parts[0].widen(&other.parts[0])?;
            }
            (_, Shape::Struct(one), Shape::Struct(two)) if one == two => {
                for part in &mut self.parts {
                    match other.parts.iter().find(|theirs| theirs.name == part.name) {
                        Some(theirs) => part.widen(theirs)?,
                        None => part.is_nullable = true,
                    }
                }
                for theirs in &other.parts {
                    if self.parts.iter().all(|part| part.name != theirs.name) {
                        self.parts.push(Node { is_nullable: true, ..theirs.clone() });
                    }
                }
            }
            _ => return None,
        }
        self.hint.take_if(|hint| other.hint.as_ref() != Some(hint));
        Some(())
    }
}
