//! How far a walk has come, and what it has planned for each name.

use std::ops::Range;

use base::dice::Dice;
use schema::expression::NameId;
use schema::model::{Bounds, PromiseKind, ROOT, Rule, Schema};

use crate::aim::Aim;
use crate::design::Design;
use crate::design::forms::Weight;
use crate::design::roles::Role;
use crate::draw::styles::Style;
use crate::draw::words::Spelling;
use crate::draw::worlds::World;
use crate::draw::{plans, sizes};
use crate::state::State;

/// The rule at which a walk could not go on.
pub struct Stuck {
    pub source: Range<usize>,
    pub is_too_large: bool,
}

impl Stuck {
    pub fn at(source: &Range<usize>) -> Self {
        Self { source: source.clone(), is_too_large: false }
    }
}

pub type Walked<T = ()> = Result<T, Stuck>;

/// How one name's values are chosen, until its list starts again.
#[derive(Clone)]
pub struct Manner {
    pub style: Style,
    pub spelling: Spelling,
    /// Planned values, by their places in the list.
    pub numbers: Vec<i128>,
    pub words: Vec<String>,
    /// The bounds of a name whose rules treat all its values alike.
    pub bounds: Option<Bounds>,
    /// How many values there will be, where a design needs to know.
    pub count: usize,
    /// How often a value is one that a choice names.
    pub share_of_choices: f64,
}

pub struct Walk<'a> {
    pub schema: &'a Schema,
    pub state: State<'a>,
    pub dice: &'a mut Dice,
    pub level: u64,
    pub aim: Aim,
    pub world: Option<World>,
    /// With the role of each name in it, and the weights of its last graph.
    pub design: Option<&'a Design>,
    pub roles: Vec<Role>,
    pub weights: Vec<Weight>,
    pub text: String,
    pub manners: Vec<Option<Manner>>,
    /// A style for all names, in some inputs: large values overflow only together.
    mood: Option<Style>,
    /// For each list, the bytes that its current round may take, and the length at which it ends.
    pub rooms: Vec<(i128, i128)>,
    pub is_retrying: bool,
    pub most_work: u64,
}

impl<'a> Walk<'a> {
    pub fn new(
        schema: &'a Schema,
        dice: &'a mut Dice,
        level: u64,
        aim: Aim,
        most_work: u64,
    ) -> Self {
        Self {
            schema,
            state: State::new(schema),
            mood: dice.chance(0.3).then(|| Style::pick(dice, level, false)),
            world: World::of(schema, dice, aim),
            design: None,
            roles: Vec::new(),
            weights: Vec::new(),
            dice,
            level,
            aim,
            text: String::new(),
            manners: vec![None; schema.names.len()],
            rooms: vec![(sizes::room(level), sizes::room(level)); schema.lists.len()],
            is_retrying: false,
            most_work,
        }
    }

    pub fn rules(&self, name: NameId) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let schema = self.schema;
        schema.names[name].rules.iter().map(move |&rule| &schema.rules[rule])
    }

    pub fn is_promised(&self, name: NameId, kind: PromiseKind) -> bool {
        self.schema.promises.iter().any(|it| it.kind == kind && it.names.contains(&name))
    }

    pub fn bounds(&mut self, name: NameId) -> Walked<Bounds> {
        self.rules(name).try_fold(self.schema.names[name].range, |bounds, rule| {
            let bounds = self.state.narrowed(name, rule, bounds);
            if bounds.0 <= bounds.1 { Ok(bounds) } else { Err(Stuck::at(&rule.source)) }
        })
    }

    fn new_manner(&mut self, name: NameId, style: Style) -> Walked<Manner> {
        let bounds =
            if self.schema.names[name].is_uniform { Some(self.bounds(name)?) } else { None };
        let spelling = match self.world {
            // A map may need every one of its letters.
            Some(world) if self.dice.chance(0.85) => Spelling::of_few(self.dice, world.letters),
            _ => Spelling::pick(self.dice),
        };
        let has_choices = !self.schema.names[name].choices.is_empty();
        let share_of_choices =
            if has_choices { self.dice.pick(&[0.0, 0.05, 0.5, 1.0]) } else { 0.0 };
        Ok(Manner {
            style,
            spelling,
            numbers: vec![],
            words: vec![],
            bounds,
            count: 0,
            share_of_choices,
        })
    }

    #[cold]
    pub fn plan(&mut self, name: NameId) -> Walked {
        match self.design {
            Some(design) => self.plan_by(design, name)?,
            None => self.plan_freely(name)?,
        }
        self.pin(name);
        Ok(())
    }

    fn plan_freely(&mut self, name: NameId) -> Walked {
        let own = &self.schema.names[name];
        let style = match (self.aim, self.world, self.mood) {
            (Aim::Corner(is_high), ..) if is_high[name % 2] => Style::High(0),
            (Aim::Corner(_), ..) => Style::Low(0),
            (_, Some(world), _) => world.style(self.schema, self.dice, name),
            (.., Some(mood)) => mood,
            _ => Style::pick(self.dice, self.level, own.scope == ROOT),
        };
        self.manners[name] = Some(self.new_manner(name, style)?);
        let is_promised = self.schema.promises.iter().any(|promise| promise.names.contains(&name));
        if own.pattern.is_none() && own.scope != ROOT && (is_promised || !own.is_size) {
            let plans = plans::numbers(&self.state, self.dice, name, style)
                .ok_or(Stuck::at(&own.source))?;
            for (name, numbers) in plans {
                let spelling = Spelling::any();
                self.manners[name] = Some(Manner {
                    style,
                    spelling,
                    numbers,
                    words: vec![],
                    bounds: None,
                    count: 0,
                    share_of_choices: 0.0,
                });
            }
        }
        Ok(())
    }
}
