//! Reading a folder whose files tell their roles by their names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::contents::{Contents, Group, files_under, name_in};
use super::settings::{domjudge_seconds, number, read_yaml};
use base::error::{Error, unusable};
use harness::cases::recipe::CaseFiles;
use harness::model::instance::Origin;
use run::Program;

/// A file with one of these extensions is no program, whatever its name starts with.
const NO_PROGRAMS: &str =
    "in out ans txt md pdf yaml yml json log h hpp o bin exe class jar pyc shape";

const ARCHIVES: [&str; 7] = ["gz", "zip", "xz", "bz2", "zst", "7z", "rar"];

pub fn read(folder: &Path) -> Result<Contents, Error> {
    let mut contents = Contents {
        groups: [(String::new(), Arc::<Group>::default())].into(),
        ..Contents::default()
    };
    let written: Vec<_> = files_under(folder)?.iter().map(|path| name_in(folder, path)).collect();
    let by_lower_case: BTreeMap<_, _> =
        written.iter().map(|name| (name.to_lowercase(), name)).collect();
    let (mut shapes, mut checkers) = (Vec::new(), Vec::new());
    for own in &written {
        let (path, name, is_on_top) = (folder.join(own), &own.to_lowercase(), !own.contains('/'));
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_program = !extension.is_empty() && !NO_PROGRAMS.split(' ').any(|it| it == extension);
        let has_role = |starts: &[&str]| {
            is_on_top && is_program && starts.iter().any(|it| name.starts_with(it))
        };
        let mut add_case = |answers: Vec<String>| {
            // Where two files differ in case alone, each keeps its own answer.
            let alike = answers_to(own)
                .into_iter()
                .flatten()
                .map(|answer| folder.join(answer))
                .find(|answer| answer.is_file());
            let answer = alike.or_else(|| {
                Some(folder.join(answers.iter().find_map(|answer| by_lower_case.get(answer))?))
            });
            contents.cases.push(Arc::new(CaseFiles {
                origin: Origin::Stored(own[..].into()),
                input: path.clone(),
                answer,
            }));
        };
        if name.ends_with("/problem.yaml") || name.ends_with("/metadata.yaml") {
            let inner = path.parent().unwrap_or(&path).display();
            return Err(unusable(
                folder,
                format!("it holds other problems, such as {inner}; name one of them"),
            ));
        } else if ARCHIVES.contains(&&*extension) {
            contents.notes.extend(
                answers_to(name).map(|_| format!("skipped {own}: unpack it to have it run")),
            );
        } else if has_role(&["singlegen"]) {
            add_case(vec![format!("{name}.out")]);
        } else if let Some(answers) = answers_to(name).filter(|_| !Program::is_source(&path)) {
            add_case(answers);
        } else if has_role(&["reference", "correct"]) {
            contents.right.push(path);
        } else if has_role(&["wrong", "rejected"]) {
            contents.wrong.push(path);
        } else if has_role(&["generator"]) {
            contents.generators.push(path);
        } else if has_role(&["validator"]) {
            contents.validators.push(path);
        } else if has_role(&["checker"]) {
            checkers.push(path);
        } else if is_on_top && extension == "shape" {
            shapes.push(path);
        }
    }
    contents.shape = only(folder, "shapes", shapes)?;
    contents.checkers.extend(only(folder, "checkers", checkers)?);
    read_metadata(folder, &mut contents)?;
    Ok(contents)
}

fn only(folder: &Path, what: &str, mut paths: Vec<PathBuf>) -> Result<Option<PathBuf>, Error> {
    match &paths[..] {
        [one, other, ..] => {
            let [one, other] = [one, other].map(|path| name_in(folder, path));
            Err(unusable(folder, format!("it has two {what}, {one} and {other}; keep one")))
        }
        _ => Ok(paths.pop()),
    }
}

/// If this is the name of an input, the names that its answer may have, best first.
fn answers_to(name: &str) -> Option<Vec<String>> {
    let (above, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    // `.info` and `.ini` are no inputs.
    let mark = |mark: &str| {
        let is_whole =
            |&(at, _): &(usize, &str)| !file[at + mark.len()..].starts_with(char::is_alphabetic);
        file.match_indices(mark).find(is_whole).map(|found| found.0)
    };
    // A bare `input.txt` is someone's scratch file, and the `output.txt` beside it no answer.
    let numbered =
        file.strip_prefix("input").filter(|rest| rest.contains(|it: char| it.is_ascii_digit()));
    let outer =
        ["in/", "input/"].into_iter().zip(["out/", "output/"]).find_map(|(inputs, outputs)| {
            let rest =
                above.strip_suffix(inputs).filter(|rest| rest.is_empty() || rest.ends_with('/'))?;
            Some(format!("{rest}{outputs}"))
        });

    let mut files = Vec::new();
    if let Some(at) = mark(".in") {
        files.extend(
            [".ans", ".out"].map(|ending| format!("{}{ending}{}", &file[..at], &file[at + 3..])),
        );
    } else if mark(".out").or(mark(".ans")).is_some() {
        return None;
    } else if let Some(rest) = numbered.filter(|rest| rest.ends_with(".txt") || !rest.contains('.'))
    {
        files.push(format!("output{rest}"));
    } else if outer.is_none() && !file.starts_with("testcase") {
        return None;
    }
    let beside = files.iter().map(|file| format!("{above}{file}"));
    let apart = outer.iter().flat_map(|outer| {
        files.iter().map(String::as_str).chain([file]).map(move |it| format!("{outer}{it}"))
    });
    Some(beside.chain(apart).collect())
}

fn read_metadata(folder: &Path, contents: &mut Contents) -> Result<(), Error> {
    let path = folder.join("metadata.yaml");
    let metadata = read_yaml(&path)?;
    contents.title = metadata["title"].as_str().map(str::to_owned);
    // testcase-ac writes 0 where the statement gives no one limit.
    if metadata["timeLimitMs"].as_i64() != Some(0) {
        contents.time =
            number(&path, &metadata, "timeLimitMs")?.map(|it| Duration::from_secs_f64(it / 1000.0));
    }
    contents.time = contents.time.or(domjudge_seconds(folder)?.map(Duration::from_secs_f64));
    contents.megabytes = number(&path, &metadata, "memoryLimitMb")?.map(|it| it.ceil() as u64);
    contents.is_output_only = metadata["outputOnly"].as_bool() == Some(true);
    contents.lacks_checker =
        metadata["isSpecialJudge"].as_bool() == Some(true) && contents.checkers.is_empty();
    let codes = metadata["codes"].as_hash().into_iter().flatten();
    contents.dialects.extend(
        codes.filter_map(|(file, tag)| {
            Some((folder.join(file.as_str()?), tag.as_str()?.to_owned()))
        }),
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("test/sample-1.in", "test/sample-1.out")]
    #[case("1.in", "1.ans")]
    #[case("testcase_1.in.txt", "testcase_1.out.txt")]
    #[case("coins.in.1a", "coins.out.1a")]
    #[case("my.input.in", "my.input.out")]
    #[case("input12.txt", "output12.txt")]
    #[case("input/input00.txt", "output/output00.txt")]
    #[case("a/in/small_1.txt", "a/out/small_1.txt")]
    #[case("in/1.in", "out/1.out")]
    fn an_input_names_its_answer(#[case] input: &str, #[case] answer: &str) {
        assert!(super::answers_to(input).unwrap().iter().any(|name| name == answer));
    }

    #[rstest]
    fn other_files_are_no_inputs(
        #[values("input.txt", "a.ini", "1.interaction", "testcase_1.out.txt", "bin/a", "out/1")]
        name: &str,
    ) {
        assert_eq!(super::answers_to(name), None);
    }
}
