//! What sema says of a random function must hold in every run of it.
//!
//! gcc compiles a twin of each that reports its tests, its faults and its variables. Then no warning
//! that says "always" is contradicted, each range in the graph holds, no block that "never runs" does,
//! and in C-Minus each variable that a run reads unset was warned of. `SEMA_SEEDS=50` tries more.

mod generator;

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use fastrand::Rng;
use sema_ide::{
    Analysis, AnalysisHost, Code, ColumnUnit, FileId, FileRange, Knowledge, Language, Level,
    Settings,
};

use self::generator::{PROBED, Program};

const QUICK_SEEDS: u64 = 2;
const FUNCTIONS: usize = 300;

/// By line: what the runs have met, such as `true`, `divisor-zero` or `unset x`.
#[derive(Default)]
struct Runs {
    events: BTreeMap<u32, BTreeSet<String>>,
    /// The least and greatest value of each variable, before the line.
    values: BTreeMap<(u32, String), (i128, i128)>,
}

impl Runs {
    fn of(program: &Program) -> Runs {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(
            folder.path().join("twin.c"),
            [include_str!("flow/probes.c"), &program.twin].concat(),
        )
        .unwrap();
        let compiled = Command::new("gcc")
            .args(["-w", "-fwrapv", "twin.c", "-o", "twin"])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
        let output = Command::new(folder.path().join("twin")).output().unwrap();
        assert!(output.status.success());
        let mut runs = Runs::default();
        for report in String::from_utf8(output.stdout).unwrap().lines() {
            let (line, event) = report.split_once(' ').unwrap();
            let line = line.parse().unwrap();
            if let ["range", variable, least, greatest] = Vec::from_iter(event.split(' '))[..] {
                let name = PROBED[variable.parse::<usize>().unwrap()].to_owned();
                runs.values
                    .insert((line, name), (least.parse().unwrap(), greatest.parse().unwrap()));
            } else {
                runs.events.entry(line).or_default().insert(event.to_owned());
            }
        }
        runs
    }

    fn met(&self, line: u32, event: &str) -> bool {
        self.events.get(&line).is_some_and(|events| events.contains(event))
    }
}

struct Case<'a> {
    analysis: Analysis,
    file: FileId,
    text: &'a str,
    lines: Vec<&'a str>,
    runs: Runs,
    /// How many claims of each kind a run has put to the test.
    tested: &'a mut BTreeMap<&'static str, usize>,
}

impl Case<'_> {
    fn line(&self, at: FileRange) -> u32 {
        self.analysis.position(at.file, at.range.start(), ColumnUnit::Utf8).unwrap().line
    }

    #[track_caller]
    fn expect(&mut self, kind: &'static str, line: u32, holds: bool, claim: &str) {
        *self.tested.entry(kind).or_default() += usize::from(self.runs.met(line, "reached"));
        if holds {
            return;
        }
        let lines = &self.lines;
        let first = lines[..=line as usize].iter().rposition(|it| it.starts_with("int f")).unwrap();
        let function = lines[first..].iter().take_while(|it| **it != "}").zip(first..);
        let shown = function
            .map(|(text, at)| format!("{}{text}\n", if at == line as usize { ">" } else { " " }));
        panic!("a run contradicts \"{claim}\":\n{}", String::from_iter(shown));
    }

    fn check_warnings(&mut self) {
        for warning in self.analysis.diagnostics(self.file).unwrap() {
            let (line, message) = (self.line(warning.location), warning.message.as_str());
            assert!(warning.code.is_adjustable(), "{message} on line {line}");
            let subject = &self.text[warning.location.range];
            let (kind, contrary) = match warning.code {
                Code::ConstantCondition | Code::RedundantCondition => {
                    ("condition", format!("{} {subject}", !message.contains("always true")))
                }
                Code::DivisionByZero if !message.contains("can be") => {
                    ("divisor", "divisor-fine".to_owned())
                }
                Code::IndexOutOfRange
                    if message.starts_with("subscript") && !message.contains("call") =>
                {
                    ("subscript", "subscript-fine".to_owned())
                }
                Code::UnsetVariable if !message.contains("some paths") => {
                    ("unset", format!("set {subject}"))
                }
                Code::UnreachableCode => ("unreachable", "reached".to_owned()),
                _ => continue,
            };
            let is_ambiguous = self.lines[line as usize].matches(subject).count() > 1;
            self.expect(kind, line, is_ambiguous || !self.runs.met(line, &contrary), message);
        }
    }

    fn check_graphs(&mut self) {
        for graph in self
            .analysis
            .graphs(self.file, None)
            .unwrap()
            .iter()
            .filter(|it| it.function.starts_with('f'))
        {
            let mut seen = BTreeSet::new();
            for block in &graph.blocks {
                let lines = Vec::from_iter(
                    block
                        .steps
                        .iter()
                        .filter(|it| it.kind != "end-scope")
                        .map(|it| self.line(it.location)),
                );
                let first = lines
                    .first()
                    .copied()
                    .filter(|it| !seen.contains(it) && block.steps[0].kind != "end-scope");
                seen.extend(lines);
                let Some(line) = first else { continue };
                self.expect(
                    "block",
                    line,
                    block.is_reachable || !self.runs.met(line, "reached"),
                    "never runs",
                );
                for known in &block.known {
                    if let Knowledge::Range { least, greatest } = known.knowledge
                        && let Some(&(low, high)) =
                            self.runs.values.get(&(line, known.place.clone()))
                    {
                        let holds = least.is_none_or(|it| it <= low)
                            && greatest.is_none_or(|it| high <= it);
                        self.expect(
                            "range",
                            line,
                            holds,
                            &format!("{} {}, with {low} to {high}", known.place, known.knowledge),
                        );
                    }
                }
            }
        }
    }

    /// Elements are left out: which of them a loop or a call has set is not followed.
    fn check_unset_reads(&mut self) {
        let function_of =
            |line: u32| self.lines[..=line as usize].iter().rposition(|it| it.starts_with("int f"));
        let warnings = self.analysis.diagnostics(self.file).unwrap().into_iter();
        let unset = warnings.filter(|it| matches!(it.code, Code::UnsetVariable | Code::MaybeUnset));
        let warned = BTreeSet::from_iter(
            unset.map(|it| (function_of(self.line(it.location)), &self.text[it.location.range])),
        );
        let reads = self.runs.events.iter().flat_map(|(&line, events)| {
            events.iter().filter_map(move |it| Some((line, it.strip_prefix("unset ")?)))
        });
        let reads = reads.filter(|(_, name)| !name.contains('[')).map(|(line, name)| {
            (line, warned.contains(&(function_of(line), name)), name.to_owned())
        });
        for (line, is_warned, name) in Vec::from_iter(reads) {
            self.expect("unset read", line, is_warned, &format!("{name} is set"));
        }
    }
}

fn check(language: Language, kinds: &[&str]) {
    let seeds = std::env::var("SEMA_SEEDS").map_or(QUICK_SEEDS, |it| it.parse().unwrap());
    let mut tested = BTreeMap::new();
    for seed in 0..seeds {
        let program = generator::program(Rng::with_seed(seed), FUNCTIONS, language == Language::C);
        let (mut host, mut settings) = (AnalysisHost::new(), Settings::new(language));
        settings.levels.insert(Code::RedundantCondition, Level::Warn);
        let file = host.open("random", &program.text, settings).unwrap();
        let mut case = Case {
            analysis: host.analysis(),
            file,
            text: &program.text,
            lines: program.text.lines().collect(),
            runs: Runs::of(&program),
            tested: &mut tested,
        };
        case.check_warnings();
        case.check_graphs();
        if language != Language::C {
            case.check_unset_reads();
        }
    }
    println!("{tested:?}");
    for kind in kinds {
        assert!(
            tested.get(kind).is_some_and(|&count| count >= 10),
            "too few claims of `{kind}`: {tested:?}"
        );
    }
}

#[test]
fn no_run_of_c_contradicts_the_analysis() {
    check(Language::C, &["condition", "divisor", "subscript", "unset", "block", "range"]);
}

#[test]
fn no_run_of_c_minus_contradicts_the_analysis_or_reads_unset_without_a_warning() {
    check(Language::CMinus, &["condition", "divisor", "subscript", "unset", "range", "unset read"]);
}
