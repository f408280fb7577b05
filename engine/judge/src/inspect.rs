//! Running a program again under checks for bounds and overflow. That explains a verdict, and
//! never changes one.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use base::error::Error;
use harness::cases::recipe::Recipe;
use harness::model::definition::{Budget, Definition};
use harness::model::instance::Instance;
use harness::search::first::first_failure;
use harness::search::shrink::{Trial, shrink};
use run::Finding;
use run::{Call, Program};

/// A checked program starts slowly, so it gets fewer runs.
const SHRINK_RUNS: u64 = 120;
const GUARD: Duration = Duration::from_secs(5);

/// A finding, with the smallest input found on which it comes up.
#[derive(Clone, Debug)]
pub struct Inspection {
    /// Where and what.
    pub finding: Finding,
    /// The input. The program may well get its answer right.
    pub input: String,
}

fn finding(checked: &Program, input: &Instance) -> Result<Option<Finding>, Error> {
    let run = checked.run(Call { stdin: Some(&input.content), ..Call::default() })?;
    Ok(checked.source().and_then(|source| Finding::first(&run.stderr, source)))
}

/// What the checks say about an input on which the program fails.
pub fn failure(
    problem: &dyn Definition,
    program: &Program,
    input: &Instance,
    may_shrink: bool,
) -> Result<Option<Inspection>, Error> {
    let Some(checked) = program.checked()? else { return Ok(None) };
    let Some(first) = finding(&checked, input)? else { return Ok(None) };
    let test = |input: &Instance, first: &Finding| {
        let is_alike =
            |it: &Finding| (it.line, it.is_out_of_bounds) == (first.line, first.is_out_of_bounds);
        Ok(Trial::of(finding(&checked, input)?.filter(is_alike)))
    };
    let budget =
        Budget { runs: if may_shrink { SHRINK_RUNS } else { 0 }, guard: GUARD, ..problem.budget() };
    let smallest = shrink(problem, budget, (input.clone(), first), test)?;
    Ok(Some(Inspection {
        finding: smallest.failure,
        input: smallest.input.content.text().into_owned(),
    }))
}

/// The first access out of bounds on cases that the program passes. An overflow is left alone,
/// since right programs have them in values that they never use.
pub fn passes(
    problem: &dyn Definition,
    program: &Program,
    cases: &[Recipe],
) -> Result<Option<Inspection>, Error> {
    let Some(checked) = (if program.is_c_or_cpp() { program.checked()? } else { None }) else {
        return Ok(None);
    };
    let attempt = |recipe: &Recipe| {
        let input = recipe.input(problem)?;
        Ok(match finding(&checked, &input)?.filter(|finding| finding.is_out_of_bounds) {
            Some(finding) => {
                Break(Inspection { finding, input: input.content.text().into_owned() })
            }
            None => Continue(()),
        })
    };
    first_failure(cases.iter(), attempt, |()| Ok(Continue(())))
}
