//! Inputs that are worth mutating. Each answer has the same room, however often it comes up, so an
//! input with a rare answer is far likelier to be picked than one with a common answer.

use std::collections::HashMap;
use std::sync::Arc;

use base::dice::Dice;

const ANSWERS: usize = 256;
const INPUTS_EACH: usize = 32;

#[derive(Default)]
pub struct Rare {
    places: HashMap<u64, usize>,
    answers: Vec<(u64, Vec<Arc<str>>)>,
}

impl Rare {
    pub fn keep(&mut self, dice: &mut Dice, answer: u64, input: Arc<str>) {
        if let Some(&place) = self.places.get(&answer) {
            let inputs = &mut self.answers[place].1;
            if inputs.len() == INPUTS_EACH {
                inputs.swap_remove(dice.range(0..=INPUTS_EACH - 1));
            }
            inputs.push(input);
        } else if self.answers.len() < ANSWERS {
            self.places.insert(answer, self.answers.len());
            self.answers.push((answer, vec![input]));
        } else {
            // Of two, the answer that has come up less often goes: it is more likely just a number.
            let [one, other] = [(); 2].map(|()| dice.range(0..=ANSWERS - 1));
            let place =
                if self.answers[one].1.len() <= self.answers[other].1.len() { one } else { other };
            self.places.remove(&self.answers[place].0);
            self.places.insert(answer, place);
            self.answers[place] = (answer, vec![input]);
        }
    }

    pub fn pick(&self, dice: &mut Dice) -> Option<Arc<str>> {
        let inputs = &self.answers[dice.range(0..=self.answers.len().checked_sub(1)?)].1;
        Some(dice.pick(inputs))
    }
}
