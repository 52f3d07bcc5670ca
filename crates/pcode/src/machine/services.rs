//! The input and output of SysY.

use super::effects::{Outcome, State, bits, float};
use super::printing::{Format, hexadecimal};
use super::{Console, Fault};
use crate::Service;

impl State<'_, '_, '_> {
    pub(super) fn serve(self) -> Outcome {
        let (top, output) = (self.s[self.t], &mut *self.context.console.output);
        match Service::numbered(self.a as i32) {
            Some(Service::GetInt) => return self.read(Console::scan_integer),
            Some(Service::GetChar) => return self.read(Console::read_byte),
            Some(Service::GetFloat) => return self.read(|console| console.scan_float().map(bits)),
            Some(service @ (Service::GetArray | Service::GetFloatArray)) => {
                return self.get_array(service == Service::GetFloatArray);
            }
            Some(service @ (Service::PutArray | Service::PutFloatArray)) => {
                return self.put_array(service == Service::PutFloatArray);
            }
            Some(Service::PutInt) => write!(output, "{top}")?,
            Some(Service::PutFloat) => write!(output, "{}", hexadecimal(float(top)))?,
            Some(Service::PutChar) | None => output.write_all(&[top as u8])?,
        }
        self.next(self.t - 1)
    }

    fn get_array(mut self, has_floats: bool) -> Outcome {
        let (address, length, console) =
            (self.operand(1), self.s[self.t], &mut *self.context.console);
        let count = console.scan_integer()?;
        if count > length {
            return Err(Fault::Subscript { index: length, length }.into());
        }
        let scan =
            |_| if has_floats { console.scan_float().map(bits) } else { console.scan_integer() };
        let values = (0..count).map(scan).collect::<Outcome<Vec<i32>>>()?;
        values.into_iter().zip(address..).for_each(|(value, cell)| self.s.set(cell, value));
        self.s[self.t - 1] = count;
        self.next(self.t - 1)
    }

    fn put_array(mut self, has_floats: bool) -> Outcome {
        let (count, address, length) = (self.s[self.t - 2], self.operand(1), self.s[self.t]);
        if count > length {
            return Err(Fault::Subscript { index: length, length }.into());
        }
        let values = (address..)
            .take(count.max(0) as usize)
            .map(|cell| self.get(cell))
            .collect::<Outcome<Vec<i32>>>()?;
        let output = &mut *self.context.console.output;
        write!(output, "{count}:")?;
        for value in values {
            if has_floats {
                write!(output, " {}", hexadecimal(float(value)))
            } else {
                write!(output, " {value}")
            }?;
        }
        writeln!(output)?;
        self.next(self.t - 3)
    }

    pub(super) fn print(self) -> Outcome {
        let (width, precision) = (self.s[self.t - 1], self.s[self.t]);
        let format = Format::new(self.level, width, precision, self.a as u8);
        self.context.console.output.write_all(&format.apply(self.s[self.t - 2]))?;
        self.next(self.t - 3)
    }
}
