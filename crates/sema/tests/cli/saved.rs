//! Files as people save them give the same result as clean ones.

use expect_test::expect;

use crate::folder::Folder;

/// Each has a comment with a `#` in it, a `?` for a blank to replace, and a warning.
const PROGRAMS: [(&str, &str); 3] = [
    ("cm", "/* # */\nvoid main(void) {\n    int?idle;\n    output(3);\n}\n"),
    ("pl0", "{ # }\nvar?idle;\nbegin\n    write(3)\nend.\n"),
    (
        "c",
        "// #\n%:define A 1 + \\\n 2\nint main(void) {\n    int?idle;\n    return A + __LINE__;\n}\n",
    ),
];

fn variants(template: &str) -> [(&'static str, Vec<u8>); 12] {
    let text = template.replace('?', " ");
    let marked = format!("\u{FEFF}{text}");
    let (before, after) = text.split_once('#').unwrap();
    let commented = |bytes: &[u8]| [before.as_bytes(), bytes, after.as_bytes()].concat();
    [
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("BOM", marked.into()),
        ("Latin-1", commented(b"# caf\xE9")),
        ("GBK", commented(b"# \xD6\xD0\xCE\xC4")),
        ("tab", template.replace('?', "\t").into()),
        ("form feed", template.replace('?', "\x0C").into()),
        ("no last newline", text.trim_end().into()),
        ("Ctrl-Z", format!("{text}\x1A").into()),
        ("Ctrl-Z on the last line", format!("{}\x1A", text.trim_end()).into()),
    ]
}

#[test]
fn programs() {
    for (extension, template) in PROGRAMS {
        let name = format!("a.{extension}");
        let folder = Folder::with(&[(&name, &template.replace('?', " "))]);
        let results = || {
            ["check --format json", "tokens", "symbols", "print", "run"].map(|command| {
                let mut outcome = folder.run(&format!("{command} {name}"));
                // The excerpt under a warning shows the blanks as they are.
                outcome.stderr = outcome.stderr.lines().take(2).collect();
                outcome.transcript()
            })
        };
        let clean = results();
        assert!(
            clean[0].contains("unused-variable") && clean[0].ends_with("exit 0\n"),
            "{clean:?}"
        );
        for (variant, bytes) in variants(template) {
            folder.write(&name, bytes);
            assert_eq!(results(), clean, "{variant}");
        }
    }
}

#[test]
fn settings() {
    for (name, template) in [
        ("sema.toml", "# A comment\ndefine =?[\n'X=1']\n"),
        (
            "compile_commands.json",
            "[?{\"directory\": \".\", \"file\": \"a.c\",\n\"command\": \"cc -DX=1 -o #\"}]\n",
        ),
    ] {
        let folder = Folder::with(&[("a.c", "int a = X;\n")]);
        for (variant, bytes) in variants(template) {
            folder.write(name, bytes);
            assert_eq!(
                folder.run("preprocess a.c").transcript(),
                "int a = 1;\nexit 0\n",
                "{variant}"
            );
        }
        assert_pasted_characters_are_named(&folder, name, template);
    }
}

#[test]
fn characters_pasted_into_programs() {
    for (extension, template) in PROGRAMS {
        assert_pasted_characters_are_named(&Folder::with(&[]), &format!("a.{extension}"), template);
    }
}

fn assert_pasted_characters_are_named(folder: &Folder, name: &str, template: &str) {
    for (pasted, words) in [("\u{A0}", "no-break space"), (" “a” ", "curly quote")] {
        folder.write(name, template.replace('?', pasted));
        let said = folder.run("check --format short").stderr;
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn capitals_spaces_and_accents_in_paths() {
    let folder = Folder::with(&[
        ("José Ñ/TP 1.CM", "void main(void) { x; }"),
        ("José Ñ/TP 2.PL0", "x := 1."),
        ("José Ñ/TP 3.C", "#include \"en tête.H\"\n"),
        ("José Ñ/en tête.H", "int a = x;\n"),
    ]);
    let said = folder.run("check --format short").stderr;
    let places: Vec<_> = said.lines().filter_map(|it| it.split(": error: `x`").next()).collect();
    assert_eq!(places, ["José Ñ/TP 1.CM:1:19", "José Ñ/TP 2.PL0:1:1", "José Ñ/en tête.H:1:9"]);
}

#[test]
fn no_command_shows_a_control_character_of_any_language() {
    const OBEYED: &str = "\x1B\x07\x7F\u{9B}\u{202E}";
    for (extension, template) in PROGRAMS {
        let name = format!("{OBEYED}.{extension}");
        let text = template.replace('#', OBEYED).replace('?', &format!(" \"{OBEYED}\" {OBEYED} "));
        let folder = Folder::with(&[(&name, &format!("{text}#error {OBEYED}\n"))]);
        for command in [
            "check",
            "check --format sarif",
            "check --format summary",
            "fmt",
            "tokens --format json",
            "symbols",
            "tree --view cst --format json",
            "tree --view cst --format dot",
            "tree --view cst --format svg",
            "print",
            "run",
        ] {
            let shown = folder.run(&format!("{command} {name}")).transcript();
            assert!(!shown.contains(|it| OBEYED.contains(it)), "{command}: {shown:?}");
            assert!(!shown.ends_with("exit 0\n"), "{command}: {shown}");
        }
    }
}

#[test]
fn pasted_characters_in_a_directive_are_named_and_mended() {
    let text = "#include “a.h”\n#define\u{a0}N 1\n#if\u{a0}N\nint x = Y;\n#endif\n";
    let folder = Folder::with(&[("a.c", text), ("a.h", "#define Y 2\n")]);
    expect![[r#"
        a.c:1:10: error: `“` is a curly quote, not the ASCII `"` [lookalike-character]
        a.c:2:8: error: this is a no-break space (U+00A0); write a plain space [lookalike-character]
        a.c:3:4: error: this is a no-break space (U+00A0); write a plain space [lookalike-character]
        exit 1
    "#]]
    .assert_eq(&folder.run("check --format short a.c").transcript());
    assert_eq!(folder.run("check --fix a.c").status, 0);
    let mended = std::fs::read_to_string(folder.path("a.c")).unwrap();
    assert_eq!(mended, "#include \"a.h\"\n#define N 1\n#if N\nint x = Y;\n#endif\n");
}

#[test]
fn half_a_gbk_character_joins_no_lines() {
    let folder = Folder::with(&[]);
    std::fs::write(folder.path("a.c"), b"// \x95\x5C\nint b;\nint *p = &b;\n").unwrap();
    assert_eq!(folder.run("check a.c").status, 0);
}

#[test]
fn a_new_include_has_the_line_end_of_its_file() {
    for end in ["\n", "\r\n", "\r"] {
        let program = ["int main(void) { return strlen(\"a\"); }", ""].join(end);
        let folder = Folder::with(&[("a.c", &format!("#include <stdio.h>{end}{program}"))]);
        assert_eq!(folder.run("check --fix a.c").status, 0);
        let mended = std::fs::read_to_string(folder.path("a.c")).unwrap();
        assert_eq!(mended, ["#include <stdio.h>", "#include <string.h>", &program].join(end));
    }
}

#[test]
fn a_curly_quote_that_should_close_a_literal_is_named() {
    let text = "int puts(const char *);\nint main(void) {\n    puts(\"hi”);\n}\n";
    let folder = Folder::with(&[("a.c", text)]);
    expect![[r#"
        a.c:3:10: error: `”` is a curly quote, not the ASCII `"` [lookalike-character]
        exit 1
    "#]]
    .assert_eq(&folder.run("check --format short a.c").transcript());
    assert_eq!(folder.run("check --fix a.c").status, 0);
    assert_eq!(std::fs::read_to_string(folder.path("a.c")).unwrap(), text.replace('”', "\""));
}

#[test]
fn a_gbk_character_that_ends_a_comment_early_asks_for_the_encoding() {
    let folder = Folder::with(&[("a.pl0", "")]);
    std::fs::write(folder.path("a.pl0"), b"{ \xba\x7d }\nvar x; begin x := 1; !x end.").unwrap();
    expect![[r#"
        a.pl0:1:6: error: this comment has ended early, at bytes that are not valid text; name the file's encoding with `--encoding` [invalid-encoding]
        exit 1
    "#]].assert_eq(&folder.run("check --format short a.pl0").transcript());
    assert_eq!(folder.run("check --encoding gbk a.pl0").status, 0);
}
