//! `sema run` on p-code that another compiler has written.

use expect_test::expect;

use crate::folder::Folder;

#[test]
fn the_listing_of_a_program_prints_what_the_program_does() {
    for (language, extension) in [("pl0", "pl0"), ("cminus", "cm"), ("sysy", "sy"), ("cmm", "cmm")]
    {
        let folder = Folder::with(&[]);
        folder.write(
            &format!("a.{extension}"),
            folder.run(&format!("generate --lang {language}")).stdout,
        );
        folder.write("a.pcode", folder.run(&format!("pcode --source-lines a.{extension}")).stdout);
        let (listed, direct) =
            (folder.run("run a.pcode"), folder.run(&format!("run a.{extension}")));
        assert!(direct.stdout.lines().count() > 5);
        assert_eq!(
            (listed.stdout, listed.stderr, listed.status),
            (direct.stdout, String::new(), 0)
        );
    }
}

#[test]
fn a_malformed_or_unsafe_listing_is_reported() {
    let listings = [
        "\u{FEFF}INT 0 3\r\nLIT 0 7\r\nOPR 0 15\r\nOPR 0 0\r\n",
        "",
        "int 0 3\nlit 7",
        "0 int 0 3\n2 opr 0 0",
        "int 0 3\nadd 0 0",
        "int 0 3\nopr 0 99",
        "jmp 0 5",
        "int 0 3\nlit 0 1",
        "lit 0 1\nopr 0 0",
        "int 0 3\nopr 0 2\nopr 0 0",
        "int 0 4\nlod 1 3\nopr 0 0",
        "int 0 4\nlod 0 9\nopr 0 0",
        "int 0 4\nlit 0 1\nsto 0 2\nopr 0 0",
    ];
    let first_lines = listings.map(|listing| {
        let outcome = Folder::with(&[("a.pcode", listing)]).run("run a.pcode");
        format!("{}: {}\n", outcome.status, outcome.transcript().lines().next().unwrap())
    });
    expect![[r#"
        0: 7
        1: error: the listing has no instructions
        1: error: expected an instruction with two operands, as in `lod 0 3` or `7 lod 0 3`
        1: error: expected the address 1, found `2`; addresses count from 0, without gaps
        1: error: `add` is no instruction of the machine
        1: error: this instruction has no operation 99
        1: error: this leads outside the code, whose addresses are 0 to 0
        3: error: the run would go on past the last instruction; the outermost block ends with `opr 0 0`
        3: error: this would overwrite the links of its frame; a procedure starts with an `int` of 3 cells or more
        3: error: this takes 2 of the frame's cells, which has 0 above its links
        3: error: the level is too high: the outermost frame is at level difference 0
        3: error: this reaches cell 10, which is not in use
        3: error: this would overwrite cell 3, which is a link of a frame; variables start at offset 3
    "#]].assert_eq(&first_lines.concat());
}
