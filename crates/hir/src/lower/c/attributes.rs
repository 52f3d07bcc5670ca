//! Attributes and `_Alignas`. Most join the list of their declaration, and some change its type.

use la_arena::Idx;
use sema_syntax::SyntaxKind::*;
use sema_syntax::ast::{self, AstNode};
use sema_syntax::{Node, Token};
use sema_target::AttributeKind;
use smallvec::SmallVec;

use crate::lower::Lowering;
use crate::{Attribute, Expr, FloatKind, MachineMode, TypeRef, TypeRefId};

/// The attributes of a declaration so far.
pub(super) type Attributes = SmallVec<[Idx<Attribute>; 4]>;

impl<'t> Lowering<'t> {
    /// Takes in the attributes among the children of `node`, and returns `ty` as they change it.
    pub(super) fn attributes(
        &mut self,
        node: Node<'t>,
        attributes: &mut Attributes,
        mut ty: Option<TypeRefId>,
    ) -> Option<TypeRefId> {
        for child in node.children() {
            if let Some(specifier) = ast::AlignmentSpecifier::cast(child) {
                attributes.push(self.alignment_specifier(specifier));
            } else if child.kind() == ASM_LABEL {
                let label =
                    Attribute { kind: AttributeKind::AsmLabel, argument: None, numbers: [0; 4] };
                attributes.push(self.body.attributes.alloc(label));
            }
            for attribute in
                ast::AttributeList::cast(child).into_iter().flat_map(ast::AttributeList::attributes)
            {
                ty = self.attribute(attribute, attributes, ty);
            }
        }
        ty
    }

    fn alignment_specifier(&mut self, specifier: ast::AlignmentSpecifier<'t>) -> Idx<Attribute> {
        let argument = Some(match specifier.type_name() {
            Some(name) => {
                let measured =
                    Expr::AlignOfType { ty: self.type_name(Some(name)), is_preferred: false };
                self.add_expression(measured, specifier.syntax().range())
            }
            None => self.optional_expression(specifier.operand()),
        });
        self.body.attributes.alloc(Attribute {
            kind: AttributeKind::Alignas,
            argument,
            numbers: [0; 4],
        })
    }

    fn attribute(
        &mut self,
        attribute: ast::Attribute<'t>,
        attributes: &mut Attributes,
        ty: Option<TypeRefId>,
    ) -> Option<TypeRefId> {
        let (mut words, range) = (attribute.words(), attribute.syntax().range());
        let Some(kind) = words.next().and_then(|name| AttributeKind::named(name.text())) else {
            return ty;
        };
        let changed = match kind {
            AttributeKind::Mode => {
                let name = words.find(|token| token.kind() == IDENT);
                let Some(mode) = name.and_then(|name| self.machine_mode(name.text())) else {
                    return ty;
                };
                TypeRef::Resized { inner: ty?, mode }
            }
            AttributeKind::VectorSize | AttributeKind::VectorLength => TypeRef::Vector {
                element: ty?,
                size: self.optional_expression(attribute.argument()),
                counts_bytes: kind == AttributeKind::VectorSize,
            },
            AttributeKind::Format | AttributeKind::NonNull | AttributeKind::AllocSize => {
                let listed = with_positions(kind, words);
                attributes.extend(listed.map(|it| self.body.attributes.alloc(it)));
                return ty;
            }
            _ => {
                let argument =
                    attribute.argument().map(|argument| self.unevaluated(Some(argument)));
                attributes.push(self.body.attributes.alloc(Attribute {
                    kind,
                    argument,
                    numbers: [0; 4],
                }));
                return ty;
            }
        };
        Some(self.add_type(changed, range))
    }

    fn machine_mode(&self, name: &str) -> Option<MachineMode> {
        use MachineMode::*;
        let floating = |letter| match letter {
            "H" => Some(FloatKind::Float16),
            "S" => Some(FloatKind::Float),
            "D" => Some(FloatKind::Double),
            "X" => Some(FloatKind::LongDouble),
            "T" if self.machine().long_double.mantissa_digits == 113 => Some(FloatKind::LongDouble),
            "T" | "K" => Some(FloatKind::Float128),
            _ => None,
        };
        Some(match name.trim_matches('_') {
            "QI" | "byte" => Integer(1),
            "HI" => Integer(2),
            "SI" => Integer(4),
            "DI" => Integer(8),
            "TI" => Integer(16),
            "word" | "pointer" | "unwind_word" => Integer(self.machine().pointer_size as u8),
            name if let Some(letter) = name.strip_suffix('F') => Floating(floating(letter)?),
            name => Complex(floating(name.strip_suffix('C')?)?),
        })
    }
}

/// For an attribute whose `arguments` are positions of parameters. `None` unless they are plain numbers.
fn with_positions<'t>(
    mut kind: AttributeKind,
    arguments: impl Iterator<Item = Token<'t>>,
) -> Option<Attribute> {
    let mut arguments = arguments.filter(|it| !matches!(it.kind(), L_PAREN | R_PAREN | COMMA));
    if kind == AttributeKind::Format {
        kind = match arguments.next()?.text().trim_matches('_') {
            "printf" | "gnu_printf" | "ms_printf" => AttributeKind::Format,
            "scanf" | "gnu_scanf" | "ms_scanf" => AttributeKind::ScanFormat,
            _ => return None,
        };
    }
    let mut numbers = [0; 4];
    for (number, argument) in numbers.iter_mut().zip(arguments) {
        *number = argument.text().parse().ok()?;
    }
    Some(Attribute { kind, argument: None, numbers })
}

/// Whether a `mode` is among the attributes of `node`.
pub(super) fn has_mode(node: Node<'_>) -> bool {
    let lists = node.children().filter_map(ast::AttributeList::cast);
    let mut names =
        lists.flat_map(ast::AttributeList::attributes).filter_map(|it| it.words().next());
    names.any(|name| AttributeKind::named(name.text()) == Some(AttributeKind::Mode))
}
