//! The limits that a program gets on a problem, and by which rule.

use base::limits::Limits;
use run::{Program, Verdict};

use crate::model::Problem;
use crate::request::Request;

/// By the site's rule, or else with the language's allowance.
pub fn of_language(problem: &Problem, program: &Program) -> Limits {
    let stated = problem.timing.limits();
    let allowance = program.allowance();
    match problem.site.zip(program.language_code()) {
        Some((site, code)) => {
            allowance.with_room_to_start(site.extra(code).map_or(stated, |it| it.raise(stated)))
        }
        None => allowance.raise(stated),
    }
}

/// The user's own come first.
pub fn for_request(problem: &Problem, program: &Program, request: Request) -> Limits {
    let usual = of_language(problem, program);
    Limits {
        time: request.time.unwrap_or(usual.time),
        megabytes: request.megabytes.unwrap_or(usual.megabytes),
    }
}

/// What the report should say of the limits, given the verdict and the most that was used.
pub fn rule(
    problem: &Problem,
    program: &Program,
    request: Request,
    verdict: Verdict,
    used: Limits,
) -> Option<String> {
    let is_about_time =
        matches!(verdict, Verdict::Accepted | Verdict::TimeLimit) && request.time.is_none();
    let is_about_memory =
        matches!(verdict, Verdict::Accepted | Verdict::MemoryLimit) && request.megabytes.is_none();
    if !is_about_time && !is_about_memory {
        return None;
    }
    let stated = problem.timing.limits();
    let Some((site, code)) = problem.site.zip(program.language_code()) else {
        let needed_more = (is_about_time && used.time > stated.time)
            || (is_about_memory && used.megabytes > stated.megabytes);
        return (verdict == Verdict::Accepted && needed_more).then(|| {
            format!(
                "It needed more than the problem's {}, and passed only because its language gets extra time or memory. \
                 Many sites give none. To use a site's rule, put the problem's address in metadata.yaml, as `url:`.",
                words(stated)
            )
        });
    };

    let name = site.name;
    let mut rule = match site.extra(code) {
        Some(extra) => format!(
            "{name} gives this language {} in place of {}.",
            words(extra.raise(stated)),
            words(stated)
        ),
        None if site.treats_all_alike() => format!("{name} gives every language the same limits."),
        None => format!("{name} gives this language the problem's own limits."),
    };
    if verdict == Verdict::TimeLimit && code == "python3" && site.has_pypy {
        rule += " It also has PyPy, which is often much faster: try --pypy.";
    }
    Some(rule)
}

fn words(Limits { time, megabytes }: Limits) -> String {
    format!("{} s and {megabytes} MB", time.as_secs_f64())
}
