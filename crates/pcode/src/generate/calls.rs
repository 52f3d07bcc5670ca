//! Calls of functions and of built-ins.

use sema_hir::{Expr, ExprId, Global, List, Origin, Resolution, Type, cells, format};
use sema_syntax::Builtin;
use sema_target::FormatStyle;

use super::{GenerateError, Generator, Result, operand, parameters_of};
use crate::instruction::PRINT_FLAGS;
use crate::{Op, Service};

impl Generator<'_> {
    pub(super) fn call(&mut self, call: ExprId, callee: ExprId, arguments: List<Expr>) -> Result {
        let ty = self.inference.types[callee];
        let (level, function) = match self.resolve(callee)? {
            Resolution::Local(decl) => (self.frames.level(decl), (self.chunk, decl)),
            Resolution::Global(Global { origin: Origin::Item(item), .. }) => {
                (0, (item.chunk, item.decl(self.db).ok_or(GenerateError::Invalid)?))
            }
            Resolution::Global(Global { origin: Origin::Builtin(index), .. }) => {
                return self.builtin(call, index, ty, arguments);
            }
            _ => return Err(GenerateError::Invalid),
        };
        // A structure that is returned needs a place, to have an address.
        if ty.base().is_record() {
            let place = self.temporary(ty.base());
            self.emit(Op::LoadAddress, place, call);
        }
        let (parameters, mut pushed) = (parameters_of(ty), 0);
        let cells = cells::arguments(self.db, self.chunk, &parameters);
        for ((argument, cells), &parameter) in self.body.list(arguments).zip(cells).zip(&parameters)
        {
            // An array parameter is aligned, which can leave a gap.
            for _ in pushed..cells.start {
                self.emit(Op::Literal, 0, argument);
            }
            self.argument(argument, parameter)?;
            pushed = cells.end;
        }
        self.out.call(self.level - level, function, self.origin(call));
        if ty.base().is_record() {
            self.emit(Op::StoreBlock, operand(self.size_of(ty.base())), call);
        }
        Ok(())
    }

    fn argument(&mut self, argument: ExprId, parameter: Type) -> Result {
        self.expression(argument)?;
        if parameter.is_record() {
            self.emit(Op::LoadBlock, operand(self.size_of(parameter)), argument);
        } else if parameter.is_array() {
            // The length counts the parameter's elements, which may be of another size.
            let [mut given, wanted] =
                [self.inference.types[argument], parameter].map(|it| self.size_of(it.base()));
            if let Some(whole) = self.array_around(argument) {
                self.extend_row(argument, whole)?;
                given = 1;
            }
            if given != wanted && wanted > 0 {
                self.scale(Op::Multiply, given, argument);
                self.scale(Op::Divide, wanted, argument);
            }
        }
        Ok(())
    }

    /// The array variable that `row` is a row of.
    fn array_around(&self, row: ExprId) -> Option<ExprId> {
        let Expr::Index { array, .. } = self.body.exprs[row] else { return None };
        self.body.as_reference(array).map(|_| array).or_else(|| self.array_around(array))
    }

    /// Replaces the length of `row` by the number of cells to the end of the `whole` array.
    /// Programs pass a row to reach the rows after it too, as a pointer would in C.
    fn extend_row(&mut self, row: ExprId, whole: ExprId) -> Result {
        let address = self.temporary(Type::INT);
        for (op, argument) in [(Op::Pop, 1), (Op::Store, address), (Op::Load, address)] {
            self.emit(op, argument, row);
        }
        self.expression(whole)?;
        self.scale(Op::Multiply, self.size_of(self.inference.types[whole].base()), row);
        for (op, argument) in [(Op::Add, 0), (Op::Load, address), (Op::Subtract, 0)] {
            self.emit(op, argument, row);
        }
        Ok(())
    }

    fn scale(&mut self, op: Op, size: u64, origin: ExprId) {
        if size != 1 {
            self.emit(Op::Literal, operand(size), origin);
            self.emit(op, 0, origin);
        }
    }

    fn builtin(&mut self, call: ExprId, index: u32, ty: Type, arguments: List<Expr>) -> Result {
        let file = self.chunk.file(self.db);
        let Some(builtin) = sema_hir::builtin_meanings(self.db, file)[index as usize] else {
            let name = Origin::Builtin(index).item(self.db, file).name.clone();
            return Err(GenerateError::UnknownBuiltin { name, call: self.origin(call) });
        };
        let service = |service: Service| [(Op::Service, service as i32)];
        let code: &[(Op, i32)] = match builtin {
            Builtin::Input | Builtin::Read => &[(Op::Read, 0)],
            Builtin::Output => &[(Op::Write, 0)],
            Builtin::Write => &[(Op::Write, 0), (Op::Literal, 0)],
            Builtin::OutputFloat => &[(Op::FloatWrite, 0)],
            Builtin::GetInt => &service(Service::GetInt),
            Builtin::GetChar => &service(Service::GetChar),
            Builtin::GetFloat => &service(Service::GetFloat),
            Builtin::GetArray => &service(Service::GetArray),
            Builtin::GetFloatArray => &service(Service::GetFloatArray),
            Builtin::PutInt => &service(Service::PutInt),
            Builtin::PutChar => &service(Service::PutChar),
            Builtin::PutFloat => &service(Service::PutFloat),
            Builtin::PutArray => &service(Service::PutArray),
            Builtin::PutFloatArray => &service(Service::PutFloatArray),
            Builtin::PutFormatted => return self.formatted(arguments),
            Builtin::StartTime | Builtin::StopTime => &[],
        };
        for (argument, parameter) in self.body.list(arguments).zip(parameters_of(ty)) {
            self.argument(argument, parameter)?;
        }
        code.iter().for_each(|&(op, argument)| _ = self.emit(op, argument, call));
        Ok(())
    }

    /// The format is read now, so the machine needs no strings.
    fn formatted(&mut self, arguments: List<Expr>) -> Result {
        let (mut values, mut places) = (self.body.list(arguments), Vec::new());
        let string = values.next().ok_or(GenerateError::Invalid)?;
        // An argument may print too, and that comes first.
        for value in values {
            self.expression(value)?;
            let place = self.temporary(Type::INT);
            self.emit(Op::Store, place, value);
            places.push((place, value));
        }
        let (text, mut done) = (self.body.format_text(string).ok_or(GenerateError::Invalid)?, 0);
        let conversions =
            format::conversions(text, FormatStyle::Printf).ok_or(GenerateError::Invalid)?;
        for (conversion, (place, value)) in conversions.into_iter().zip(places) {
            self.put_text(&text[done..conversion.range.start], string);
            self.emit(Op::Load, place, value);
            self.emit(Op::Literal, operand(conversion.width.unwrap_or(0)), value);
            self.emit(Op::Literal, conversion.precision.map_or(-1, operand), value);
            let flags = PRINT_FLAGS
                .iter()
                .zip(0..)
                .map(|(flag, bit)| u32::from(conversion.flags.contains(flag)) << bit);
            self.out.emit(Op::Print, flags.sum(), conversion.letter.into(), self.origin(value));
            done = conversion.range.end;
        }
        self.put_text(&text[done..], string);
        Ok(())
    }

    /// `text` has no conversion but `%%`.
    fn put_text(&mut self, text: &[u8], string: ExprId) {
        let mut bytes = text.iter();
        while let Some(&byte) = bytes.next() {
            if byte == b'%' {
                bytes.find(|&&next| next == b'%');
            }
            self.emit(Op::Literal, byte.into(), string);
            self.emit(Op::Service, Service::PutChar as i32, string);
        }
    }
}
