//! Messages about directives and macros.

use sema_preprocess::{BaseSeverity, Error, ErrorKind as Kind, Limit};
use sema_syntax::c::Mode;
use sema_syntax::lookalike::ascii_twin;

use super::c_syntax::lacks;
use super::syntax::{lookalike, unclosed_comment};
use super::{Draft, Place, excerpt, excerpt_of};
use crate::Code;

pub(crate) fn preprocessor(error: &Error, mode: Mode) -> Draft {
    let place = Place::Written { span: error.span, expansion: error.expansion };
    let edition = mode.edition();
    let new = |code, message: &str| Draft::new(code, place, message);
    let draft = match &error.kind {
        Kind::Extension(feature) => return lacks(*feature, place, mode),
        Kind::UnclosedComment => unclosed_comment(place),
        Kind::InvalidUniversalName => new(Code::InvalidName, "this universal character name cannot be part of a name")
            .help("it must stand for a letter or digit beyond ASCII"),

        Kind::Lookalike(text) => {
            let plain = |it: char| ascii_twin(it).map_or(it.to_string(), str::to_owned);
            lookalike(place, text.chars().next().unwrap_or_default()).replacement(text.chars().map(plain).collect::<String>())
        }

        Kind::UnknownDirective(name) => new(Code::InvalidDirective, &format!("`#{}` is not a directive", excerpt(name)))
            .help(match name.as_str() {
                "elseif" | "elsif" => "C has `#elif`, as in `#elif defined NAME`",
                "elifdef" | "elifndef" => "it came with C23; write `#elif defined NAME`",
                _ => "the directives are `#include`, `#define`, `#undef`, `#if`, `#ifdef`, `#ifndef`, `#elif`, `#else`, `#endif`, `#line`, `#error` and `#pragma`",
            }),
        Kind::MissingHash(name) => new(Code::InvalidDirective, &format!("`{name}` lacks its `#`"))
            .replacement(format!("#{name}"))
            .help(format!("a directive starts with `#`: write `#{name}`")),
        Kind::OddSpaceInDirective => new(Code::Extension, &format!("{edition} allows only spaces and tabs in a directive")),
        Kind::LineMarker => new(Code::Extension, &format!("{edition} has no line markers")).help("write `#line`"),
        Kind::Expected { what, found: Some(found) } => new(Code::InvalidDirective, &format!("expected {what}, found `{}`", excerpt(found))),
        Kind::Expected { what, found: None } => new(Code::InvalidDirective, &format!("expected {what} after this")),
        Kind::ExtraTokens { directive } => new(Code::ExtraTokens, &format!("`#{directive}` takes nothing more"))
            .help("remove the rest of the line, or put it inside `/* */`"),
        Kind::LineOutOfRange => new(Code::LiteralTooLarge, "a line number runs from 1 to 2147483647"),
        Kind::UserError(text) => new(Code::ErrorDirective, format!("#error {}", excerpt_of(text, 300)).trim_end()),
        Kind::UserWarning(text) => new(Code::WarningDirective, format!("#warning {}", excerpt_of(text, 300)).trim_end()),

        Kind::Unopened { directive } => new(Code::UnbalancedConditional, &format!("this `#{directive}` has no `#if`"))
            .help("a conditional begins and ends in the same file"),
        Kind::AfterElse { directive } => new(Code::UnbalancedConditional, &format!("`#{directive}` cannot follow `#else`"))
            .help("is an `#endif` missing above it?"),
        Kind::UnclosedConditional => new(Code::UnbalancedConditional, "this conditional is never closed").help("end it with `#endif`"),
        Kind::InvalidConstant(text) => new(Code::InvalidDirective, &format!("`{}` is not an integer constant", excerpt(text)))
            .help("`#if` computes with integers only"),
        Kind::ConstantOutOfRange(text) => new(Code::LiteralTooLarge, &format!("{} is too large for its type", excerpt(text))),
        Kind::DivisionByZero => new(Code::DivisionByZero, "division by zero in `#if`"),
        Kind::Overflow => new(Code::Overflow, "the result does not fit in `intmax_t`"),
        Kind::CommaInCondition => new(Code::Extension, &format!("{edition} has no comma operator in `#if`")),

        Kind::MissingHeader { name, searched } => {
            let name_of = |folder: &std::path::PathBuf| match folder.to_string_lossy() {
                name if name.is_empty() => ".".to_owned(),
                name => excerpt_of(&name, 300),
            };
            // The folder of the built-in headers stands for those inside it.
            let listed = searched.iter().filter(|folder| folder.parent() != Some(sema_preprocess::BUILT_IN.as_ref()));
            let folders: Vec<String> = listed.map(name_of).collect();
            new(Code::MissingHeader, &format!("cannot find `{}`; looked in {}", excerpt_of(name, 300), folders.join(", ")))
                .help(match name.as_str() {
                    "iostream" | "string" | "vector" | "algorithm" | "cstdio" | "cstdlib" | "cstring" | "cmath" | "bits/stdc++.h" => {
                        "this is a header of C++; those of C have names such as `<stdio.h>` and `<string.h>`"
                    }
                    _ => "pass its folder with `-I`, or list it under `include` in `sema.toml`; errors that may follow from this one are not shown",
                })
        }
        Kind::UnreadableHeader { path, reason } => {
            new(Code::MissingHeader, &format!("cannot read {}: {}", super::path(path), excerpt_of(reason, 300)))
        }
        Kind::UnknownIntrinsics => new(Code::UnknownIntrinsics, "sema does not know the intrinsics that this pragma declares")
            .help("errors that may follow from that are not shown"),
        Kind::LocalHeaderInBrackets(name) => new(Code::LocalHeader, &format!("`{}` is only found beside this file, where `<>` does not look", excerpt(name)))
            .replacement(format!("\"{name}\""))
            .help("write its name in quotes"),

        Kind::ReservedMacroName(name) => new(Code::InvalidMacro, &format!("`{name}` cannot be the name of a macro")),
        Kind::PredefinedMacro(name) => new(Code::MacroRedefinition, &format!("`{name}` is predefined, and must not be changed")),
        Kind::Redefinition { name, previous } => new(Code::MacroRedefinition, &format!("the macro `{}` is already defined, differently", excerpt(name)))
            .related(Place::Macro(*previous), "first defined here")
            .help("`#undef` it first, or rename one of the two"),
        Kind::DuplicateParameter(name) => new(Code::InvalidMacro, &format!("this macro has two parameters named `{}`", excerpt(name))),
        Kind::MisplacedVariableArguments => new(Code::DubiousMacro, "`__VA_ARGS__` belongs only in the body of a macro that has `...`"),
        Kind::NamedVariadic => new(Code::Extension, &format!("{edition} gives variable arguments no name")).help("write `...` and `__VA_ARGS__`"),
        Kind::NoSpaceAfterName => new(Code::DubiousMacro, "a blank must follow the name of a macro"),
        Kind::StringizeOfNonParameter => new(Code::InvalidMacro, "`#` must be followed by a parameter of the macro")
            .help("`#` makes a string of an argument"),
        Kind::MalformedVaOpt => new(Code::InvalidMacro, "`__VA_OPT__` needs its tokens in parentheses, as in `__VA_OPT__(,)`")
            .help("they cannot start or end with `##`, or hold another `__VA_OPT__`"),
        Kind::PasteAtEdge => new(Code::InvalidMacro, "`##` needs a token on each side"),

        Kind::UnclosedCall(called) => new(Code::MacroArguments, "the arguments of this macro never end")
            .related(Place::Macro(*called), "defined here")
            .help("add the missing `)`"),
        Kind::ArgumentCount { called, name, expected, is_variadic, found } => {
            let takes = format!("{}{}", if *is_variadic { "at least " } else { "" }, super::arguments(*expected));
            let draft = new(Code::MacroArguments, &format!("the macro `{}` takes {takes}, but this call has {found}", excerpt(name)))
                .related(Place::Macro(*called), "defined here");
            if found > expected { draft.help("only parentheses keep a comma inside an argument; braces and brackets do not") } else { draft }
        }
        Kind::DirectiveInArguments => new(Code::Extension, &format!("{edition} allows no directive among the arguments of a macro")),
        Kind::InvalidPaste(left, right) => new(Code::InvalidPaste, &format!("pasting `{}` and `{}` does not give one token", excerpt(left), excerpt(right)))
            .help("remove the `##`: tokens that only stand side by side need none"),

        Kind::Limit(limit) => {
            let most = limit.value();
            let message = match limit {
                Limit::IncludeDepth => format!("includes nest more than {most} deep; does a header include itself?"),
                Limit::Nesting => format!("this nests more than {most} levels deep"),
                Limit::Chain => format!("this chain has more than {most} links"),
                Limit::ExpansionSize => format!("this macro expands to more than {most} tokens"),
                Limit::NestedArguments => format!("the macro arguments that nest here have more than {most} tokens together"),
                Limit::Items => format!("the file has more than {most} functions and declarations"),
                Limit::Tokens => format!("the file expands to more than {most} tokens"),
                Limit::TotalWork => "the macros and headers up to here multiply beyond the limit on preprocessing".to_owned(),
            };
            let is_whole = matches!(limit, Limit::Items | Limit::Tokens);
            new(Code::LimitExceeded, &message).label(if is_whole { "the file is not checked" } else { "the rest of the file is not checked" })
        }
    };
    match error.kind.base_severity() {
        BaseSeverity::Error => draft.error_if(true),
        BaseSeverity::Extension if error.kind == Kind::NamedVariadic => {
            draft.extension("variadic-macros", mode)
        }
        BaseSeverity::Extension => draft.extension("pedantic", mode),
        BaseSeverity::Tolerated => draft.error_if(mode.is_strict()),
        BaseSeverity::Warning => draft,
    }
}
