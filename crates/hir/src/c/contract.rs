//! What is known of a function without its body: from its attributes, or from the C library.

use sema_target::{AttributeKind, FormatStyle, LibraryFunction};

use super::{Checker, Linkage, Note};
use crate::{Body, DeclId, ExprId};

/// What the attributes of a function promise. Positions count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contract {
    pub never_returns: bool,
    pub returns_twice: bool,
    /// It writes no memory that its caller can see.
    pub is_pure: bool,
    /// Another file may bring the body that counts.
    pub is_weak: bool,
    /// It returns new memory.
    pub allocates: bool,
    /// The arguments whose product is the size of that, counted from 1.
    pub size_factors: [u8; 2],
    pub format: Option<FormatArguments>,
    /// A bit for each of the first parameters that may not be null.
    non_null: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormatArguments {
    pub style: FormatStyle,
    pub format: u8,
    /// 0 if the values come as a `va_list`.
    pub first_value: u8,
}

/// What one call can rely on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Callee {
    pub contract: Contract,
    pub library: Option<&'static LibraryFunction>,
}

impl Contract {
    /// With what `decl` adds.
    pub(super) fn extended(mut self, body: &Body, decl: DeclId) -> Contract {
        self.never_returns |= body.decls[decl].specifiers.is_noreturn;
        for attribute in body.attributes_of(decl) {
            let [first, second, ..] = attribute.numbers;
            let format = |style| {
                let (format, first_value) = (first.checked_sub(1)?, second.saturating_sub(1));
                Some(FormatArguments { style, format, first_value })
            };
            match attribute.kind {
                AttributeKind::NoReturn => self.never_returns = true,
                AttributeKind::ReturnsTwice => self.returns_twice = true,
                AttributeKind::Pure | AttributeKind::Const => self.is_pure = true,
                AttributeKind::Weak => self.is_weak = true,
                AttributeKind::Malloc => self.allocates = true,
                AttributeKind::AllocSize => self.size_factors = [first, second],
                AttributeKind::Format => self.format = format(FormatStyle::Printf),
                AttributeKind::ScanFormat => self.format = format(FormatStyle::Scanf),
                AttributeKind::NonNull if first == 0 => self.non_null = u8::MAX,
                AttributeKind::NonNull => {
                    let bit = |number: u8| 1_u8.checked_shl(number.checked_sub(1)?.into());
                    attribute
                        .numbers
                        .into_iter()
                        .filter_map(bit)
                        .for_each(|it| self.non_null |= it);
                }
                _ => {}
            }
        }
        self
    }

    pub fn forbids_null(self, position: usize) -> bool {
        position < u8::BITS as usize && self.non_null >> position & 1 != 0
    }
}

impl Callee {
    pub fn format(self) -> Option<FormatArguments> {
        let of_library = self.library.and_then(LibraryFunction::format).map(|(position, style)| {
            FormatArguments { style, format: position as u8, first_value: position as u8 + 1 }
        });
        of_library.or(self.contract.format)
    }
}

impl Checker<'_> {
    /// `promised` is what a built-in adds.
    pub(super) fn note_callee(
        &mut self,
        call: ExprId,
        callee: ExprId,
        argument_count: usize,
        promised: Contract,
    ) {
        let Some(name) = self.body.as_name(callee) else { return };
        let entity = self.entity(callee);
        // A program may have a function of its own with such a name.
        let may_be_library = entity.is_none_or(|entity| {
            entity.linkage == Linkage::External && entity.ty.is_function() && !entity.is_defined
        });
        let library = may_be_library.then(|| LibraryFunction::named(&self.body.names[name]));
        let known = Callee {
            contract: entity.map_or(promised, |entity| entity.contract),
            library: library.flatten().filter(|function| function.takes(argument_count)),
        };
        if known != Callee::default() {
            self.note(call, Note::Call(known));
        }
    }
}
