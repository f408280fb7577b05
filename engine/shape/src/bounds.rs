//! Working out what the rules imply: each name's range, and what a promise asks of the counts.

use std::collections::BTreeSet;

use schema::error::ShapeError;
use schema::expression::{Expression, NameId, Operator, Relation, Total};
use schema::model::{PromiseKind, ROOT, Rule, Schema, Step, VALUE_LIMIT, is_bracket};

use super::state::State;

/// Ranges are narrowed until nothing changes, or this much has been evaluated.
const MOST_WORK: u64 = 3_000_000;

/// An `until` whose rounds no rule bounds gets at most this many.
const USUAL_ROUNDS: i128 = 1000;

pub fn settle(mut schema: Schema) -> Result<Schema, ShapeError> {
    for promise in 0..schema.promises.len() {
        add_hints(&mut schema, promise)?;
    }
    for name in 0..schema.names.len() {
        add_multiple_of_length(&mut schema, name);
    }
    bound_rounds(&mut schema);
    connect(&mut schema);
    narrow(&mut schema)?;

    let is_open = |end: i128| end.abs() >= VALUE_LIMIT;
    let open = schema
        .names
        .iter()
        .find(|it| it.formula.is_none() && (is_open(it.range.0) || is_open(it.range.1)));
    if let Some(name) = open {
        let spelling = &name.spelling;
        let cause = match name.pattern {
            Some(_) => format!(
                "`{spelling}` may be of any length; add a rule such as `|{spelling}| <= 100`"
            ),
            None => format!(
                "`{spelling}` needs bounds, within ±10^30; add a rule such as `1 <= {spelling} <= 100`, \
                 or for a word, `{spelling} matches [a-z]{{1,100}}`; a longer number needs a rule such as \
                 `1 <= {spelling} <= 10^100`, and may be in no other"
            ),
        };
        return Err(schema.error(&name.source, cause));
    }
    Ok(schema)
}

/// The least and the most that the rules allow to any of the names, in terms of what is known
/// before their list. A bound that one of them lacks is taken from the others.
fn ends(schema: &Schema, names: &[NameId]) -> [Option<Expression>; 2] {
    let state = State::new(schema);
    let end = |strict: Relation, step: i128, [tightest, widest]: [Operator; 2]| {
        let of_name = |&name: &NameId| {
            let bounds = schema
                .rules
                .iter()
                .filter(|rule| !rule.is_real)
                .filter_map(|rule| rule.bound_on(name));
            let bounds = bounds.filter(|bound| state.is_outside(bound.1, name));
            let bounds = bounds.filter_map(|(relation, bound)| match relation {
                _ if relation == strict => Some(bound.clone().plus(step)),
                Relation::AtLeast if step > 0 => Some(bound.clone()),
                Relation::AtMost if step < 0 => Some(bound.clone()),
                _ => None,
            });
            bounds.reduce(|a, b| a.with(tightest, b))
        };
        names.iter().filter_map(of_name).reduce(|a, b| if a == b { a } else { a.with(widest, b) })
    };
    [
        end(Relation::Above, 1, [Operator::Max, Operator::Min]),
        end(Relation::Below, -1, [Operator::Min, Operator::Max]),
    ]
}

/// How a rule relates the first of two names to the second, if one does.
pub fn order(schema: &Schema, pair: &[NameId]) -> Option<Relation> {
    let &[first, second] = pair else { return None };
    let bounds = schema.rules.iter().filter_map(|rule| rule.bound_on(first));
    bounds
        .filter(|it| it.1.name() == Some(second) && !matches!(it.1, Expression::Element(_)))
        .map(|it| it.0)
        .min_by_key(|&it| it == Relation::Differs)
}

fn add_hints(schema: &mut Schema, promise: usize) -> Result<(), ShapeError> {
    let (kind, names) = (schema.promises[promise].kind, schema.promises[promise].names.clone());
    let (source, first) = (schema.promises[promise].source.clone(), &schema.names[names[0]]);
    let (list, outer) = (first.list, schema.lists[first.scope].parent);
    let count = Expression::Total(Total::Count, names[0]);
    let size = |[least, most]: [Expression; 2]| most.with(Operator::Subtract, least).plus(1);
    let pairs = |size: Expression, more| {
        size.clone()
            .with(Operator::Multiply, size.plus(more))
            .with(Operator::Divide, Expression::whole(2))
    };
    let hint = |relation, bound| Rule::hint(count.clone(), relation, bound, outer, &source);

    let (hints, ends) = match (kind, ends(schema, &names)) {
        (PromiseKind::Sorted | PromiseKind::Falling | PromiseKind::Balanced, _) => return Ok(()),
        (PromiseKind::AllDifferent, [least, most]) => {
            let counts = names.iter().map(|&name| Expression::Total(Total::Count, name));
            let all = counts.reduce(|a, b| a.with(Operator::Add, b));
            let ends = least.zip(most).map(<[_; 2]>::from);
            let hint = |(all, room)| Rule::hint(all, Relation::AtMost, room, outer, &source);
            (all.zip(ends.clone().map(size)).map(hint).into_iter().collect(), ends)
        }
        (PromiseKind::Permutation, [least, most]) => {
            let least = least.unwrap_or(Expression::whole(1));
            let length =
                schema.lengths(names[0]).cloned().reduce(|a, b| a.with(Operator::Multiply, b));
            let last = least.clone().with(Operator::Add, length.unwrap_or(count.clone())).plus(-1);
            let bound = |relation, end: &Expression| {
                Rule::hint(Expression::Name(names[0]), relation, end.clone(), list, &source)
            };
            let mut hints = vec![bound(Relation::AtLeast, &least), bound(Relation::AtMost, &last)];
            hints.extend(most.map(|most| hint(Relation::AtMost, size([least.clone(), most]))));
            (hints, Some([least, last]))
        }
        (PromiseKind::Distinct, [least, most]) => {
            let both = least.zip(most).map(<[_; 2]>::from).filter(|_| first.pattern.is_none());
            let own = |&name: &NameId| {
                let [least, most] = ends(schema, &[name]);
                Some(size([least?, most?])).filter(|_| schema.names[name].pattern.is_none())
            };
            let room = match (order(schema, &names), both.clone().map(size)) {
                (Some(Relation::Below | Relation::Above), Some(size)) => Some(pairs(size, -1)),
                (Some(Relation::AtMost | Relation::AtLeast), Some(size)) => Some(pairs(size, 1)),
                (Some(Relation::Differs), Some(size)) => {
                    Some(size.clone().with(Operator::Multiply, size.plus(-1)))
                }
                _ => names
                    .iter()
                    .map(own)
                    .reduce(|a, b| Some(a?.with(Operator::Multiply, b?)))
                    .flatten(),
            };
            (room.into_iter().map(|room| hint(Relation::AtMost, room)).collect(), both)
        }
        (_, [Some(least), Some(most)]) => {
            let vertices = size([least.clone(), most.clone()]);
            for name in least.names().into_iter().chain(most.names()) {
                schema.names[name].is_size = true;
            }
            let is_rooted = schema.promises[promise].route.len() == 1;
            let hint = match kind {
                PromiseKind::Tree => hint(Relation::Equals, vertices.plus(-1)),
                PromiseKind::Connected => hint(Relation::AtLeast, vertices.plus(-1)),
                PromiseKind::Reaches if is_rooted => hint(Relation::AtLeast, vertices.plus(-1)),
                PromiseKind::Reaches => hint(Relation::AtLeast, Expression::whole(0)),
                PromiseKind::Simple => hint(Relation::AtMost, pairs(vertices, -1)),
                _ => hint(
                    Relation::AtMost,
                    vertices.plus(-1).with(Operator::Multiply, Expression::whole(VALUE_LIMIT)),
                ),
            };
            (vec![hint], Some([least, most]))
        }
        _ => {
            return Err(schema
                .error(&source, "which vertices are there? Add a rule such as `1 <= U, V <= N`"));
        }
    };
    schema.rules.extend(hints);
    schema.promises[promise].ends = ends;
    Ok(())
}

/// The counts of letters in a word that must be equal.
pub struct EvenCounts<'a> {
    pub counts: Vec<&'a str>,
    /// Whether the word has no other letters.
    pub has_all: bool,
}

pub fn evenly_counted(schema: &Schema, name: NameId) -> EvenCounts<'_> {
    let mut counts = Vec::new();
    for rule in schema.rules.iter().filter(|rule| rule.relation == Relation::Equals) {
        if let [Expression::Letters(one, left), Expression::Letters(other, right)] = &rule.sides
            && [*one, *other] == [name; 2]
        {
            counts.extend([left.as_str(), right]);
        }
    }
    counts.sort();
    counts.dedup();
    let pattern = schema.names[name].pattern.as_ref().filter(|_| !counts.is_empty());
    let has_all =
        pattern.is_some_and(|it| it.letters().iter().all(|&it| counts.concat().contains(it)));
    EvenCounts { counts, has_all }
}

/// A word of nothing but matching brackets, or of equal counts, cannot have every length.
fn add_multiple_of_length(schema: &mut Schema, name: NameId) {
    let own = &schema.names[name];
    let Some(pattern) = &own.pattern else { return };
    let is_balanced =
        schema.promises.iter().any(|it| it.kind == PromiseKind::Balanced && it.names == [name]);
    let even = evenly_counted(schema, name);
    let multiple = match even.counts.len() {
        _ if is_balanced && pattern.letters().iter().all(is_bracket) => 2,
        counts if even.has_all && own.scope == ROOT => counts,
        _ => return,
    };
    let length = pattern.fixed_length().unwrap_or(Expression::Name(name));
    let rest = length.with(Operator::Remainder, Expression::whole(multiple as i128));
    let hint = Rule::hint(rest, Relation::Equals, Expression::whole(0), own.list, &own.source);
    schema.rules.push(hint);
}

fn bound_rounds(schema: &mut Schema) {
    for list in schema.lists.iter().filter(|list| list.closing.is_some()) {
        let Expression::Name(rounds) = list.count else { continue };
        let is_count = |side: &Expression| matches!(side, Expression::Total(Total::Count, it) if list.names.contains(it));
        let has = |wanted: [Relation; 3]| {
            schema.rules.iter().any(|rule| {
                !rule.is_hint && rule.about(is_count).is_some_and(|it| wanted.contains(&it.0))
            })
        };
        schema.names[rounds].range = (
            i128::from(!has([Relation::AtLeast, Relation::Above, Relation::Equals])),
            if has([Relation::AtMost, Relation::Below, Relation::Equals]) {
                1 << 40
            } else {
                USUAL_ROUNDS
            },
        );
    }
}

/// Tells each name which rules bear on it, and whether it is a size.
fn connect(schema: &mut Schema) {
    let mut bearing = vec![BTreeSet::new(); schema.names.len()];
    for (place, rule) in schema.rules.iter().enumerate() {
        let counts = schema.around(rule.list).map(|list| &schema.lists[list].count);
        let mut leaves: Vec<_> =
            rule.sides.iter().chain(counts).flat_map(Expression::leaves).collect();
        let mut followed = BTreeSet::new();
        while let Some(leaf) = leaves.pop() {
            let Some(name) = leaf.name() else { continue };
            let is_total = matches!(leaf, Expression::Total(..) | Expression::Letters(..));
            if !matches!(leaf, Expression::Total(Total::Count, _) | Expression::Letters(..)) {
                bearing[name].insert(place);
            }
            if followed.insert((name, is_total)) {
                let lengths = schema.lengths(name).filter(|_| is_total);
                let pattern = schema.names[name].pattern.as_ref().filter(|_| is_total);
                let bounds = schema
                    .rules
                    .iter()
                    .filter(|it| it.is_hint && pattern.is_some())
                    .filter_map(|it| it.bound_on(name));
                leaves.extend(
                    lengths
                        .chain(&schema.names[name].formula)
                        .chain(bounds.map(|it| it.1))
                        .flat_map(Expression::leaves),
                );
            }
        }
    }

    let lengths = schema.names.iter().flat_map(|it| &it.pattern).flat_map(|it| it.lengths().1);
    let counts = schema.lists.iter().map(|list| list.count.clone()).chain(lengths);
    for name in counts.flat_map(|count| count.names()).collect::<Vec<_>>() {
        schema.names[name].is_size = true;
    }
    for (name, rules) in bearing.into_iter().enumerate() {
        let state = State::new(schema);
        let is_alike = |&rule: &usize| {
            schema.rules[rule].bound_on(name).is_some_and(|(relation, other)| {
                relation != Relation::Differs
                    && state.is_outside(other, name)
                    && schema.rules[rule].each.is_none()
            })
        };
        let is_uniform = rules.iter().all(is_alike);
        let own = &mut schema.names[name];
        (own.is_uniform, own.rules) = (is_uniform, rules.into_iter().collect());
    }
}

fn narrow(schema: &mut Schema) -> Result<(), ShapeError> {
    for name in 0..schema.names.len() {
        set_fixed_bounds(schema, name);
    }
    let (mut work, mut has_changed) = (0, true);
    while std::mem::take(&mut has_changed) {
        for name in 0..schema.names.len() {
            let (mut state, own) = (State::new(schema), &schema.names[name]);
            let mut range = own.range;
            if let Some(formula) = &own.formula {
                range = state.bounds(formula);
            }
            for rule in
                own.rules.iter().map(|&rule| &schema.rules[rule]).filter(|_| own.formula.is_none())
            {
                if work + state.work.get() > MOST_WORK {
                    return Ok(());
                }
                range = state.narrowed(name, rule, range);
                if range.0 > range.1 {
                    let what = if own.spelling.is_empty() {
                        "number of rounds".to_owned()
                    } else {
                        format!("`{}`", own.spelling)
                    };
                    return Err(schema.error(
                        &rule.source,
                        format!("no {what} meets this and the other rules; loosen one"),
                    ));
                }
            }
            work += state.work.get() + 100;
            has_changed |= std::mem::replace(&mut schema.names[name].range, range) != range;
        }
    }
    Ok(())
}

/// Folds the rules that compare the name with a number into one pair of bounds, which is checked
/// in their place.
fn set_fixed_bounds(schema: &mut Schema, name: NameId) {
    let (mut state, mut fixed, mut folded) =
        (State::new(schema), schema.names[name].fixed, Vec::new());
    for &place in &schema.names[name].rules {
        let rule = &schema.rules[place];
        let is_plain = |(relation, other): (Relation, &Expression)| {
            relation != Relation::Differs && other.is_constant()
        };
        if !rule.is_hint && rule.bound_on(name).is_some_and(is_plain) {
            fixed = state.narrowed(name, rule, fixed);
            folded.push(Step::Rule(place));
        }
    }
    schema.names[name].fixed = fixed;
    schema.steps[schema.names[name].moment].retain(|step| !folded.contains(step));
}
