//! Pointers that lead nowhere, and memory that is released too early or never.

use sema_flow::{Certainty, Event, Extent, Fault, Finding, Loss, NotHeap};
use sema_hir::{Expr, ExprId};

use super::is_or_can_be;
use crate::wording::Context;
use crate::wording::written::Edit;
use crate::{Code, Draft};

impl Context<'_> {
    pub(super) fn pointer_fault(&self, finding: &Finding) -> Option<Draft> {
        let about = |code, pointer: ExprId, what: &str| {
            Draft::new(
                code,
                self.map.exprs[pointer],
                format!("`{}` {what}", self.subject(finding, pointer)),
            )
        };
        let some = if finding.certainty == Certainty::Always { "" } else { " on some paths" };
        Some(match finding.fault {
            Fault::Null { pointer } if finding.path.is_empty() => Draft::new(
                Code::NullDereference,
                self.map.exprs[pointer],
                "this argument is null, and must point to something",
            ),
            Fault::Null { pointer } => {
                let draft = about(
                    Code::NullDereference,
                    pointer,
                    &format!("{} null here, but must point to something", is_or_can_be(finding)),
                );
                match finding.path.first() {
                    Some(Event::Tested(..)) => {
                        draft.help("use it only where the test has found that it is not null")
                    }
                    _ => draft.help("make it point to something first, or test it"),
                }
            }
            Fault::Unchecked { pointer } => {
                let Some(&Event::Allocated(call)) = finding.path.first() else { return None };
                about(
                    Code::UncheckedResult,
                    pointer,
                    &format!(
                        "is null if `{}` fails, and is used without a test",
                        self.callee_of(call)
                    ),
                )
                .help("compare it with `NULL` first")
            }
            Fault::UseAfterFree { pointer, is_stream: false } => about(
                Code::UseAfterFree,
                pointer,
                &format!("is used after it has been freed{some}"),
            )
            .help("take what is needed from the memory before it is freed"),
            Fault::UseAfterFree { pointer, .. } => about(
                Code::UseAfterFree,
                pointer,
                &format!("is used after it has been closed{some}"),
            ),
            Fault::DoubleFree { pointer, is_stream } => {
                let verb = if is_stream { "closed" } else { "freed" };
                about(Code::DoubleFree, pointer, &format!("is {verb} a second time{some}"))
                    .help(format!("see that it is {verb} once on each path"))
            }
            Fault::InvalidFree { pointer, target } => {
                let what = match target {
                    NotHeap::Variable => "is the address of a variable",
                    NotHeap::Literal => self.is_literal(pointer),
                    NotHeap::Stack => "points to memory from `alloca`",
                    NotHeap::Interior => "no longer points to the start of its block",
                    NotHeap::Stream => "is a stream",
                };
                about(Code::InvalidFree, pointer, &format!("{what}, and cannot be freed")).help(match target {
                    NotHeap::Stream => "close it with `fclose`",
                    _ => "`free` takes only the very pointer that `malloc` and its kin have returned",
                })
            }
            Fault::Dangling { pointer } => {
                about(Code::DanglingPointer, pointer, "points to a variable whose block has ended")
                    .help(
                        "declare the variable in a block that lasts as long as the pointer is used",
                    )
            }
            Fault::Escapes { value, variable, is_returned } => {
                let what = variable
                    .map_or("memory from `alloca`".to_owned(), |it| format!("`{}`", self.name(it)));
                let verb = if is_returned { "returns" } else { "keeps" };
                let draft = Draft::new(
                    Code::DanglingPointer,
                    self.map.exprs[value],
                    format!("this {verb} the address of {what}, which ends with the function"),
                )
                .help("let the caller pass the memory in, or allocate it with `malloc`");
                variable.into_iter().fold(draft, |draft, it| {
                    draft.related(self.map.decls[it].name, "declared here")
                })
            }
            Fault::WritesLiteral { pointer } => about(
                Code::LiteralWrite,
                pointer,
                &format!("{}, which cannot be changed", self.is_literal(pointer)),
            )
            .help("declare an array, as in `char text[] = \"...\";`, which holds a copy"),
            Fault::Leak { allocation, loss, is_stream } => {
                self.leak(finding, allocation, loss, is_stream)
            }
            Fault::BufferOverflow { call, buffer, extent, is_write } => {
                self.buffer_overflow(finding, [call, buffer], extent, is_write)
            }
            Fault::Unterminated { text } => {
                about(Code::BufferOverflow, text, "has no closing zero, so it is read past its end")
                    .help("a string takes one byte more than its length; make the array longer")
            }
            Fault::BytesForElements { pointer, size } => about(
                Code::BufferOverflow,
                pointer,
                &format!("has too few bytes for this loop, since each element takes {size}"),
            )
            .help(format!(
                "multiply the count by `sizeof *{}` where it is allocated",
                self.quote(pointer)
            )),
            Fault::TooSmall { pointer, needed, room } => about(
                Code::BufferOverflow,
                pointer,
                &format!("points to {}, and its type needs {needed}", bytes(room.into())),
            )
            .help(format!("give it `sizeof *{}` bytes", self.quote(pointer))),
            Fault::PointerOutside { operation, offset, room } => {
                let place = if offset < 0 {
                    format!("{} before the start", bytes(-offset))
                } else {
                    format!("{} after the end", bytes(offset - i128::from(room)))
                };
                Draft::new(
                    Code::IndexOutOfRange,
                    self.map.exprs[operation],
                    format!("this pointer is {place} of its array"),
                )
                .help("a pointer may point to an element, or just after the last")
            }
            _ => return None,
        })
    }

    fn is_literal(&self, pointer: ExprId) -> &'static str {
        match self.body.exprs[pointer] {
            Expr::String { .. } => "is a string literal",
            _ => "points to a string literal",
        }
    }

    /// The size of an element, if a function of the program is given more than bytes.
    fn element_size(&self, finding: &Finding, buffer: ExprId) -> Option<i128> {
        let ty =
            finding.inside.as_ref().filter(|it| it.place.is_none()).map(|_| self.ty(buffer))?;
        let element = ty.pointee().or(ty.is_array().then(|| ty.base()))?.as_integer()?;
        Some(element.size() as i128).filter(|&size| size > 1)
    }

    fn callee_of(&self, call: ExprId) -> String {
        match self.body.exprs[call] {
            Expr::Call { callee, .. } => {
                self.spelling(callee).trim_start_matches("__builtin_").to_owned()
            }
            _ => self.quote(call),
        }
    }

    fn leak(&self, finding: &Finding, allocation: ExprId, loss: Loss, is_stream: bool) -> Draft {
        let (thing, undone, function) =
            if is_stream { ("file", "closed", "fclose") } else { ("memory", "freed", "free") };
        let (range, label) = match loss {
            Loss::Return(stmt) => {
                (self.map.stmts[stmt], "the function returns without it".to_owned())
            }
            Loss::End(function) => {
                (self.closing_brace(function), "the function ends here".to_owned())
            }
            Loss::Overwritten(expr) => {
                (self.map.exprs[expr], "this overwrites the last pointer to it".to_owned())
            }
            Loss::Discarded(expr) => {
                (self.map.exprs[expr], "the pointer to it is not kept".to_owned())
            }
            Loss::HolderFreed(call) => {
                (self.map.exprs[call], "this frees only what holds the pointer to it".to_owned())
            }
            Loss::ScopeEnds(decl) => {
                (self.map.decls[decl].name, "the last pointer to it ends with its block".to_owned())
            }
        };
        if let Some(Event::NotResized(_)) = finding.path.first() {
            let message =
                format!("if `{}` fails, the old memory is not freed", self.callee_of(allocation));
            return Draft::new(Code::Leak, range, message)
                .label(label)
                .help("keep the old pointer until the new one has been tested, and free it then");
        }
        let when = if matches!(loss, Loss::Return(_)) || finding.certainty != Certainty::Always {
            " on this path"
        } else {
            ""
        };
        Draft::new(
            Code::Leak,
            range,
            format!("the {thing} from `{}` is not {undone}{when}", self.callee_of(allocation)),
        )
        .label(label)
        .help(format!("call `{function}` before the last pointer to it is gone"))
    }

    fn buffer_overflow(
        &self,
        finding: &Finding,
        [call, buffer]: [ExprId; 2],
        extent: Extent,
        is_write: bool,
    ) -> Draft {
        let verb = match (is_write, finding.certainty) {
            (true, Certainty::Always) => "writes",
            (true, _) => "can write",
            (false, Certainty::Always) => "reads",
            (false, _) => "can read",
        };
        let (subject, name) = (
            if finding.inside.is_some() {
                "this".to_owned()
            } else {
                format!("`{}`", self.callee_of(call))
            },
            self.subject(finding, buffer),
        );
        let (message, excess) = match extent {
            Extent::Bytes { needed, room }
                if let Some(size) = self.element_size(finding, buffer) =>
            {
                (
                    format!(
                        "{subject} {verb} element {}, but `{name}` has room for {}",
                        (needed - 1) / size,
                        room.max(0) / size
                    ),
                    0,
                )
            }
            Extent::Bytes { needed, room } => (
                format!(
                    "{subject} {verb} {}, but `{name}` has room for {}",
                    bytes(needed),
                    room.max(0)
                ),
                needed - room,
            ),
            Extent::Beyond(excess) => (
                format!("{subject} {verb} {} more than `{name}` has room for", bytes(excess)),
                excess,
            ),
            Extent::BeforeStart => {
                (format!("{subject} {verb} before the start of what `{name}` points into"), 0)
            }
        };
        let mut draft = self.with_declaration(
            Draft::new(Code::BufferOverflow, self.map.exprs[call], message),
            buffer,
        );
        draft.related.retain(|_| self.ty(buffer).is_array());
        if !["strcpy", "strcat", "sprintf"].contains(&&*self.callee_of(call)) {
            return draft;
        }
        let draft =
            draft.help("a string takes one byte more than its length, for the closing zero");
        let size = finding.path.first().and_then(|&event| match event {
            Event::Allocated(allocation)
                if excess == 1
                    && let Expr::Call { arguments, .. } = self.body.exprs[allocation]
                    && arguments.len() == 1 =>
            {
                self.body.list(arguments).next()
            }
            _ => None,
        });
        let size =
            size.filter(|&it| matches!(self.body.exprs[it], Expr::Name(_) | Expr::Call { .. }));
        self.fix(
            draft,
            "Allocate one byte more",
            size.map(|it| Edit::After(self.map.exprs[it], " + 1".into())),
        )
    }
}

fn bytes(count: i128) -> String {
    if count == 1 { "1 byte".to_owned() } else { format!("{count} bytes") }
}
