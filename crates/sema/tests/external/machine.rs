//! Generated programs must print the same on the machine as when gcc compiles them.
//! `SEMA_SEEDS=200` tries that many of each language.

use std::fs;
use std::process::Command;

const QUICK_SEEDS: &str = "8";

/// The built-ins of every dialect. A `void main` is renamed, since it leaves the status open.
const LIBRARY: &str = r#"#include <stdio.h>
int input(void) { int x = 0; scanf("%d", &x); return x; }
void output(int x) { printf("%d\n", x); }
void outputFloat(float x) { printf("%f\n", x); }
int getint(void) { return input(); }
void putint(int x) { printf("%d", x); }
void putch(int c) { putchar(c); }
void putfloat(float x) { printf("%a", x); }
#define read input
#define write output
#ifdef VOID_MAIN
void program(void);
int main(void) { program(); return 0; }
#define main program
#endif
"#;

/// Every float operation rounds to 32 bits, as on the machine, and undefined behaviour aborts.
const GCC: &str = "gcc -w -fsingle-precision-constant -ffp-contract=off -include library.h \
                   -fsanitize=undefined,float-cast-overflow -fno-sanitize-recover -x c {} -o {out}";

#[test]
fn programs_print_what_they_do_under_gcc() {
    let count = std::env::var("SEMA_SEEDS").unwrap_or(QUICK_SEEDS.into());
    for (language, flags) in [("cminus", "-DVOID_MAIN"), ("sysy", ""), ("cmm", "")] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("library.h"), LIBRARY).unwrap();
        let sema = |arguments: &[&str]| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_sema"));
            let output = command.args(arguments).current_dir(folder.path()).output().unwrap();
            String::from_utf8(output.stdout).unwrap()
        };
        sema(&[
            "generate",
            "--lang",
            language,
            "--count",
            &count,
            "--functions",
            "8",
            "--out",
            "tests",
        ]);
        let against = format!("{GCC} {flags}");
        let results =
            sema(&["test", "--run", "{out}", "--timeout", "120", "--against", &against, "tests"]);
        assert_eq!(results, format!("passed {count} of {count} tests\n"), "{language}");
    }
}
