//! `sema graph`

use expect_test::expect;
use serde_json::{Value, json};

use crate::folder::Folder;

const SUM: &str = "int sum(int a[]) {
    int i; int s;
    i = 0; s = 0;
    while (i < 4) { s = s + a[i]; i = i + 1; }
    return s;
}
void main(void) { }
";

#[test]
fn text_has_the_blocks_and_what_is_known() {
    let folder = Folder::with(&[("a.cm", SUM)]);
    expect![[r#"
        sum, line 1
          block 0
               2  declare i
               2  declare s
               3  i = 0
               3  s = 0
                  -> block 1
          block 1: i is 0 to 4
               4  test i < 4
                  true -> block 2
                  false -> block 3
          block 2: i is 0 to 3
               4  s = s + a[i]
               4  i = i + 1
                  -> block 1
          block 3
               5  return s
        exit 0
    "#]]
    .assert_eq(&folder.run("graph --function sum a.cm").transcript());
    expect![[r#"
        error: a.cm defines no function `mean`
        exit 2
    "#]]
    .assert_eq(&folder.run("graph --function mean a.cm").transcript());
}

#[test]
fn json_has_edges_facts_and_effects() {
    let output = Folder::with(&[("a.cm", SUM)]).run("graph --format json a.cm").stdout;
    let graphs: Value = serde_json::from_str(&output).unwrap();
    let [sum, main] = [0, 1].map(|it| &graphs["functions"][it]);
    assert_eq!((&sum["name"], &main["name"]), (&json!("sum"), &json!("main")));
    let test = &sum["blocks"][1];
    assert_eq!(test["edges"], json!([{ "to": 2, "label": "true" }, { "to": 3, "label": "false" }]));
    assert_eq!(
        test["known"],
        json!([{ "place": "i", "kind": "range", "least": 0, "greatest": 4 }])
    );
    let effect = &test["steps"][0]["effects"][0];
    assert_eq!((&effect["kind"], &effect["declaration"]["line"]), (&json!("read"), &json!(2)));
}

#[test]
fn source_text_stays_text_in_every_format() {
    let text =
        "void put(const char *);\nvoid f(int n) { if (n < 1) put(\"</text>&\\\\N\x1B\"); }\n";
    let folder = Folder::with(&[("a.c", text)]);
    expect![[r#"
        digraph flow {
          node [shape=box, fontname=monospace];
          edge [fontname=monospace, fontsize=10];
          subgraph cluster_0 {
            label=<f>;
            f0b0 [label=<<b>block 0</b><br align="left"/>test n &lt; 1<br align="left"/>>];
            f0b0 -> f0b1 [label=<true>];
            f0b0 -> f0b2 [label=<false>];
            f0b1 [label=<<b>block 1</b><br align="left"/>put(&quot;&lt;/text&gt;&amp;\\\\N\\u{1b}&quot;)<br align="left"/>>];
            f0b1 -> f0b2;
            f0b2 [label=<<b>block 2</b><br align="left"/>return<br align="left"/>>];
          }
        }
    "#]].assert_eq(&folder.run("graph --format dot a.c").stdout);
    let picture = folder.run("graph --format svg a.c").stdout;
    assert_eq!(picture.matches("<text").count(), picture.matches("</text>").count());
    assert_eq!(picture.matches("<rect").count(), 3);
    assert!(picture.contains("&lt;/text&gt;&amp;") && !picture.contains('\x1B'), "{picture}");
    assert!(!folder.run("graph a.c").stdout.contains('\x1B'));
}

#[test]
fn a_nested_procedure_and_broken_text_have_graphs() {
    let nested = "var x; procedure p; procedure q; x := 1; call q; begin call p; write x end.";
    let folder =
        Folder::with(&[("a.pl0", nested), ("b.c", "int f(int n) { if (n return 1; return 0; }")]);
    expect![[r#"
        q, line 1
          block 0
               1  x := 1
               1  return
        exit 0
    "#]]
    .assert_eq(&folder.run("graph --function q a.pl0").transcript());
    let broken = folder.run("graph b.c").transcript();
    assert!(broken.contains("return 0") && broken.ends_with("exit 1\n"), "{broken}");
}

#[test]
fn only_a_language_with_pointers_is_told_of_null() {
    let text = "int f(int a[]) { if (a[0]) return a[1]; return 0; }\nint main() { return 0; }";
    let folder = Folder::with(&[("a.c", text), ("a.sy", text)]);
    assert!(folder.run("graph a.c").stdout.contains("a is not null"));
    let in_sysy = folder.run("graph a.sy").stdout;
    assert!(in_sysy.contains("return a[1]") && !in_sysy.contains("null"), "{in_sysy}");
}
