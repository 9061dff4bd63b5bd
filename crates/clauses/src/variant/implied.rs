//! What the rules imply, but a search would take long to find out.
//!
//! Both ideas are those of people who solve by hand. Deriving them before the search is the idea of
//! Interactive Sudoku Solver.

use super::model::Model;
use super::set::Set;

/// The greatest [looseness](Equation::looseness) of a sum that is worth checking.
const LOOSEST: f32 = 5.0;
/// How many boxes or regions make the largest area that is not a band.
const MOST_BLOCKS: usize = 3;

/// How hard to look for sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// Short ones, in bands and single houses. It costs about as much as ten guesses.
    Quick,
    /// Longer ones too, and in more areas.
    Thorough,
}

/// The digits of `plus`, less those of `minus`, come to `total`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation<const W: usize> {
    pub(super) plus: Set<W>,
    pub(super) minus: Set<W>,
    pub(super) total: i32,
}

impl<const W: usize> Equation<W> {
    fn negated(self) -> Self {
        Equation { plus: self.minus, minus: self.plus, total: -self.total }
    }

    fn size(self) -> usize {
        (self.plus | self.minus).size()
    }

    /// This less each of the `known` sums that lies in `plus`, or sticks out if that `is_wanted`.
    fn less(mut self, known: &[Self], is_wanted: impl Fn(Set<W>, Set<W>) -> bool) -> Self {
        for other in known {
            let (inside, outside) = (other.plus & self.plus, other.plus - self.plus);
            if !inside.is_empty()
                && (outside.is_empty() || !outside.meets(self.minus) && is_wanted(inside, outside))
            {
                let total = self.total - other.total;
                self = Equation { plus: self.plus - inside, minus: self.minus | outside, total };
            }
        }
        self
    }

    /// This with fewer cells, if any of the `known` sums lies mostly on one of its sides.
    fn shortened(self, known: &[Self]) -> Self {
        self.less(known, is_mostly).negated().less(known, is_mostly).negated()
    }

    /// Lower for one that is likelier to narrow its cells: few of them, or an extreme total.
    fn looseness(self, model: &Model<W>) -> f32 {
        let (size, mut variance, mut terms) = (model.size, 0, 0);
        for cells in model.cliques(self.plus).chain(model.cliques(self.minus)).map(Set::size) {
            variance += cells * size.saturating_sub(cells) * (size + 1);
            terms += 1;
        }
        // A hidden cage has its combinations tried, which is worth much at any length.
        let length = if terms == 1 { self.size().min(3) } else { self.size() };
        length as f32 - self.surprise(size, variance)
    }

    /// The square of how far its total is from the mean, in units of `variance` / 12.
    fn surprise(self, size: usize, variance: usize) -> f32 {
        let twice_mean = (self.plus.size() as i32 - self.minus.size() as i32) * (size as i32 + 1);
        3.0 * ((2 * self.total - twice_mean) as f32).powi(2) / variance.max(1) as f32
    }
}

fn is_mostly<const W: usize>(inside: Set<W>, outside: Set<W>) -> bool {
    inside.size() > outside.size()
}

/// Every run of neighbouring rows, and of columns, from the narrowest.
fn bands<const W: usize>(size: usize, houses: &[Set<W>]) -> Vec<Set<W>> {
    let runs = |width| houses[..2 * size].chunks(size).flat_map(move |lines| lines.windows(width));
    (1..=size).flat_map(runs).map(|run| union(run.iter().copied())).collect()
}

fn union<const W: usize>(sets: impl Iterator<Item = Set<W>>) -> Set<W> {
    sets.fold(Set::NONE, |all, set| all | set)
}

/// The *law of leftovers*: where some rows and as many regions nearly cover each other, the cells
/// that stick out of each hold the same digits. Returns such twins.
///
/// Where they lack just one region, the rest is a house, as between the windows of windoku. Those
/// are added to `houses`.
pub(super) fn leftovers<const W: usize>(size: usize, houses: &mut Vec<Set<W>>) -> Vec<[Set<W>; 2]> {
    const MOST_TWINS: usize = 20;
    let mut twins = Vec::new();
    for band in bands(size, houses) {
        let (mut families, mut covered) = (vec![Vec::new()], Set::NONE);
        for &house in &houses[2 * size..] {
            if covered.meets(house) {
                families.insert(0, Vec::new());
                covered = Set::NONE;
            }
            families[0].push(house);
            covered |= house;
        }
        for family in families {
            let rest = band - union(family.iter().copied().filter(|&it| (it - band).is_empty()));
            if rest.size() == size && !houses.contains(&rest) && houses.len() < 6 * size {
                houses.push(rest);
            }
            let near = union(family.into_iter().filter(|&it| is_mostly(it & band, it - band)));
            let mut pair = [band - near, near - band];
            pair.sort();
            if pair[0].size() == pair[1].size() && (1..=size).contains(&pair[0].size()) {
                twins.push(pair);
            }
        }
    }
    twins.sort_by_key(|&pair| (pair[0].size(), pair));
    twins.dedup();
    twins.truncate(MOST_TWINS);
    twins
}

/// Areas made of whole houses: the bands, each other house, and a few boxes or regions that touch.
fn areas<const W: usize>(size: usize, houses: &[Set<W>], effort: Effort) -> Vec<Set<W>> {
    let mut areas = [&bands(size, houses), &houses[2 * size..]].concat();
    if effort == Effort::Quick {
        return areas;
    }
    let blocks = &houses[2 * size..houses.len().min(3 * size)];
    let beside = |cell: usize| [cell + 1, cell + size, cell.max(1) - 1, cell.max(size) - size];
    let halo = |block: &Set<W>| block.flat_map(beside).filter(|&cell| cell < size * size).collect();
    let (halos, mut layer) = (Vec::<Set<W>>::from_iter(blocks.iter().map(halo)), blocks.to_vec());
    for _ in 1..MOST_BLOCKS {
        let grown = |&area: &Set<W>| {
            let touches = move |&(block, halo): &(&_, &_)| area.meets(*halo) && !area.meets(*block);
            blocks.iter().zip(&halos).filter(touches).map(move |(&block, _)| area | block)
        };
        layer = layer.iter().flat_map(grown).collect();
        layer.sort_unstable();
        layer.dedup();
        areas.extend(&layer);
    }
    areas
}

/// The *rule of 45*: the sum of an area is known, so taking away cages leaves the sum of its
/// *innies*, less that of any *outies*. Returns the most telling of those sums.
pub(super) fn sums<const W: usize>(
    model: &Model<W>,
    houses: &[Set<W>],
    cages: &[Equation<W>],
    effort: Effort,
) -> Vec<Equation<W>> {
    if cages.is_empty() {
        return Vec::new();
    }
    let size = model.size;
    let whole = |&plus: &Set<W>| Equation {
        plus,
        minus: Set::NONE,
        total: (plus.size() * (size + 1) / 2) as i32,
    };
    let longest = if effort == Effort::Quick { 4 } else { 16 };
    let tidy = |found: &mut Vec<Equation<W>>| {
        found.retain(|it| it.size() <= longest);
        let is_backwards =
            |it: &&mut Equation<W>| (it.plus.size(), it.plus) < (it.minus.size(), it.minus);
        found.iter_mut().filter(is_backwards).for_each(|it| *it = it.negated());
        found.sort_unstable();
        found.dedup();
    };
    let mut found = Vec::new();
    for area in areas(size, houses, effort) {
        let innies = whole(&area).less(cages, |_, _| false);
        let fewest = innies.less(cages, is_mostly);
        found.extend([innies, fewest, fewest.less(cages, |_, _| true)]);
    }
    tidy(&mut found);
    let houses = Vec::from_iter(houses.iter().map(whole));
    for at in 0..found.len() {
        let shorter =
            if 2 * found[at].plus.size() > size { found[at].shortened(&houses) } else { found[at] };
        if shorter != found[at] {
            found.extend([shorter, shorter.shortened(cages)]);
        }
    }
    tidy(&mut found);
    // Cliques cost much to find, so a long sum must first look extreme as if no two cells were peers.
    let has_hope = |it: &Equation<W>| {
        it.size() <= size
            || it.size() as f32 - it.surprise(size, it.size() * (size * size - 1)) <= LOOSEST
    };
    let is_new = |it: &Equation<W>| !cages.contains(it) && (it.size() > 0 || it.total != 0);
    let rated =
        found.into_iter().filter(has_hope).filter(is_new).map(|it| (it.looseness(model), it));
    let mut rated = Vec::from_iter(rated.filter(|it| it.0 <= LOOSEST));
    rated.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut kept: Vec<Equation<W>> = Vec::new();
    for (_, it) in rated {
        let is_part =
            |part: Equation<W>| ((part.plus - it.plus) | (part.minus - it.minus)).is_empty();
        if !houses.contains(&it)
            && !kept.iter().any(|&part| is_part(part) || is_part(part.negated()))
        {
            kept.push(it);
        }
    }
    // More would slow each step down by more than they save.
    kept.truncate(size * size * 3 / 8);
    kept
}
