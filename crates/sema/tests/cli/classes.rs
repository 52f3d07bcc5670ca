//! `sema check` for many files at once, and for CI.

use std::fs;

use expect_test::expect;

use crate::folder::{Folder, INVALID, VALID};

#[cfg(unix)]
#[test]
fn one_unreadable_and_one_binary_file_spoil_none_of_500() {
    let folder = Folder::with(&[]);
    let name = |number: usize| format!("class/{number:03}.cm");
    (0..500).for_each(|number| {
        folder.write(&name(number), if number % 7 == 0 { INVALID } else { VALID })
    });
    folder.write(&name(250), b"\x7FELF\0\0");
    fs::remove_file(folder.path(&name(100))).unwrap();
    std::os::unix::fs::symlink("nowhere", folder.path(&name(100))).unwrap();

    let row = |number| match number {
        100 => String::new(),
        _ if number == 250 || number % 7 == 0 => {
            format!("{}  1 error, no warnings\n", name(number))
        }
        _ => format!("{}  ok\n", name(number)),
    };
    let expected = (0..500).map(row).collect::<String>()
        + "not checked: cannot read class/100.cm: No such file or directory (os error 2)\nchecked 499 files: 73 errors, no warnings\n";
    for jobs in [1, 8] {
        let outcome = folder.run(&format!("check --format summary --jobs {jobs} class"));
        assert_eq!((outcome.status, &outcome.stdout), (2, &expected));
        assert!(
            outcome.stderr.starts_with("error: cannot read class/100.cm"),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn fix_applies_what_is_safe_and_reports_the_rest() {
    let broken = "void main(void) {\r\n    int total = 0, i;\r\n    for (i = 0; i < 3; i++) total += i // the sum\r\n    output(totl)；\r\n}\r\n";
    let folder =
        Folder::with(&[("a.cm", broken), ("b.pl0", "var x;\nbegin\n    x = 1\n    ! x\nend.\n")]);
    let transcript = folder.run("check --fix --format short").transcript();
    let [cminus, pl0] = ["a.cm", "b.pl0"].map(|it| fs::read_to_string(folder.path(it)).unwrap());
    assert_eq!(cminus.matches('\n').count(), cminus.matches("\r\n").count());
    expect![[r#"
        a.cm: fixed 6 problems
        a.cm:7:12: error: `totl` is not declared; did you mean `total`? [undeclared-name]
        b.pl0: fixed 2 problems
        exit 1
        void main(void) {
            int total;
            int i;
            total = 0;
            i = 0;
            while (i < 3) { total = total + i; i = i + 1; } /* the sum */
            output(totl);
        }
        var x;
        begin
            x := 1;
            ! x
        end.
    "#]]
    .assert_eq(&[transcript, cminus.replace('\r', ""), pl0].concat());
}

#[test]
fn fix_leaves_what_can_be_read_in_two_ways() {
    for statement in ["real x", "if x > 0 then if x > 5 then ! 5; else ! 0", "x = 2 then ! x"] {
        let text = format!("var x; begin {statement} end.");
        let folder = Folder::with(&[("a.pl0", &text)]);
        assert_eq!(folder.run("check --fix").status, 1);
        assert_eq!(fs::read_to_string(folder.path("a.pl0")).unwrap(), text);
    }
}

#[test]
fn each_command_has_an_example_and_is_completed() {
    let folder = Folder::with(&[]);
    let (help, script) = (folder.run("--help").stdout, folder.run("completions fish").stdout);
    let rows =
        help.lines().skip_while(|&it| it != "Commands:").skip(1).take_while(|it| !it.is_empty());
    let commands: Vec<_> =
        rows.filter_map(|it| it.split_whitespace().next()).filter(|&it| it != "help").collect();
    assert!(commands.len() > 10);
    for command in commands {
        let help = folder.run(&format!("{command} --help")).stdout;
        assert!(
            help.lines()
                .any(|it| it.starts_with("Example") && it.contains(&format!("sema {command}"))),
            "{command}"
        );
        assert!(script.contains(&format!("-a \"{command}\"")), "{command}");
    }
}
