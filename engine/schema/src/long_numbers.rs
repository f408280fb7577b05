//! Numbers with too many digits to compute with, such as `1 <= X <= 10^100`. They become words.

use ethnum::I256;

use super::expression::{Expression, Operator, Relation};
use super::layout::Builder;
use super::model::{self, VALUE_LIMIT};
use super::pattern::Pattern;
use super::syntax::{Chain, Kind, Node, Rule};

impl<'a> Builder<'a> {
    /// Takes out each chain that bounds long numbers, which no other chain may have.
    pub fn take_long_numbers(&mut self, rules: &mut [(&'a str, Rule<'a>)]) {
        if self.schema.arguments.is_some() {
            return;
        }
        let nodes =
            rules.iter().flat_map(|(_, rule)| &rule.chains).flatten().flat_map(|link| &link.1);
        let mut uses: Vec<_> =
            nodes.flat_map(Node::names).flat_map(|it| self.all_named(it)).collect();
        uses.extend(self.schema.lists.iter().flat_map(|list| list.count.names()));
        for (code, rule) in rules {
            rule.chains.retain(|chain| {
                let Some(numbers) = digits(chain).and(chain.get(1)) else { return true };
                let names = numbers.1.iter().map(|node| self.named(node.bare()?).ok());
                let names = names.collect::<Option<Vec<_>>>().unwrap_or_default();
                let is_alone = |name| uses.iter().filter(|&other| other == name).count() == 1;
                if names.is_empty() || !names.iter().all(is_alone) {
                    return true;
                }
                for (name, (pattern, zeros)) in
                    names.into_iter().filter_map(|name| Some((name, digits(chain)?)))
                {
                    self.make_word(name, pattern, code);
                    // Only one number has a digit more, and it would crowd out the others.
                    let (list, most) = (self.schema.names[name].list, Expression::whole(zeros));
                    let hint = model::Rule::hint(
                        Expression::Name(name),
                        Relation::AtMost,
                        most,
                        list,
                        &self.source(code),
                    );
                    self.schema.rules.push(hint);
                }
                false
            });
        }
    }
}

/// The pattern of the numbers in `LOW <= X <= 10^k`, where `LOW` is 0, a power of ten, or `-10^k`, and that k.
fn digits(chain: &Chain) -> Option<(Pattern, i128)> {
    let [(_, low), (above, _), (below, high)] = &chain[..] else { return None };
    let ([low], [high]) = (&low[..], &high[..]) else { return None };
    let (zeros, has_top) = match &high.kind {
        Kind::Binary(Operator::Subtract, sides)
            if sides[1].as_whole() == Some(1) && *below == Relation::AtMost =>
        {
            (power_of_ten(&sides[0], 1)?, false)
        }
        _ => (power_of_ten(high, 1)?, *below == Relation::AtMost),
    };
    if zeros < i128::from(VALUE_LIMIT.ilog10()) || !above.rises() || !below.rises() {
        return None;
    }
    let letter = |from, to| Pattern::Letter(vec![(from, to)]);
    let run = |to, least, most| {
        Pattern::Repeat(
            Box::new(letter('0', to)),
            Expression::whole(least),
            Some(Expression::whole(most)),
        )
    };
    let from = |least_zeros| {
        let lesser = Pattern::Sequence(vec![letter('1', '9'), run('9', least_zeros, zeros - 1)]);
        let top =
            has_top.then(|| Pattern::Sequence(vec![letter('1', '1'), run('0', zeros, zeros)]));
        Pattern::Either([lesser].into_iter().chain(top).collect())
    };
    let pattern = match (low.as_whole(), above.is_strict()) {
        (Some(0), false) => Some(Pattern::Either(vec![from(0), letter('0', '0')])),
        (Some(0), true) => Some(from(0)),
        (_, is_strict) if power_of_ten(low, -1) == Some(zeros) && is_strict != has_top => {
            let negative = Pattern::Sequence(vec![letter('-', '-'), from(0)]);
            Some(Pattern::Either(vec![from(0), negative, letter('0', '0')]))
        }
        (_, false) => power_of_ten(low, 1).filter(|&least| least < zeros).map(from),
        _ => None,
    };
    Some((pattern?, zeros))
}

/// The exponent, if the node is a power of ten with this sign.
fn power_of_ten(node: &Node, sign: i32) -> Option<i128> {
    match node.kind {
        Kind::Number(digits, power @ 0..) if digits == I256::from(sign) => Some(power.into()),
        _ => None,
    }
}
