//! Declaring variables, and giving every cell of them a value.

use std::fmt;

use sema_syntax::Feature;

use super::Generator;

type Member = (&'static str, Type, &'static [u32]);

pub(super) const RECORDS: [(&str, &[Member]); 2] = [
    ("Point", &[("x", Type::Int, &[]), ("y", Type::Int, &[])]),
    ("Frame", &[("corner", Type::Record(0), &[]), ("sides", Type::Int, &[2])]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Int,
    Float,
    Bool,
    /// By its position in [`RECORDS`].
    Record(usize),
}

#[derive(Clone)]
pub(super) struct Variable {
    pub(super) name: &'static str,
    pub(super) ty: Type,
    /// Of an array, outermost first.
    pub(super) lengths: &'static [u32],
    /// Until then it hides others of its name, and must not be read.
    pub(super) is_set: bool,
    /// A constant, or the counter of a loop.
    pub(super) is_fixed: bool,
}

impl Variable {
    pub(super) fn new(name: &'static str, ty: Type, lengths: &'static [u32]) -> Variable {
        Variable { name, ty, lengths, is_set: false, is_fixed: false }
    }

    pub(super) fn declaration(&self) -> String {
        let lengths: String = self.lengths.iter().map(|length| format!("[{length}]")).collect();
        format!("{} {}{lengths}", self.ty, self.name)
    }

    pub(super) fn members(&self) -> Vec<Variable> {
        let Type::Record(record) = self.ty else { return Vec::new() };
        RECORDS[record]
            .1
            .iter()
            .map(|&(name, ty, lengths)| Variable::new(name, ty, lengths))
            .collect()
    }

    /// Its scalars, each as an lvalue.
    pub(super) fn cells(&self) -> Vec<(String, Type)> {
        let elements = self.lengths.iter().fold(vec![self.name.to_owned()], |rows, &length| {
            rows.iter()
                .flat_map(|row| (0..length).map(move |index| format!("{row}[{index}]")))
                .collect()
        });
        let parts = match self.ty {
            Type::Record(_) => self
                .members()
                .iter()
                .flat_map(Variable::cells)
                .map(|(cell, ty)| (format!(".{cell}"), ty))
                .collect(),
            scalar => vec![(String::new(), scalar)],
        };
        elements
            .iter()
            .flat_map(|element| {
                parts.iter().map(move |(part, ty)| (format!("{element}{part}"), *ty))
            })
            .collect()
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Type::Int => f.write_str("int"),
            Type::Float => f.write_str("float"),
            Type::Bool => f.write_str("bool"),
            Type::Record(record) => write!(f, "struct {}", RECORDS[record].0),
        }
    }
}

impl Generator {
    pub(super) fn scalar_type(&mut self) -> Type {
        match self.out.random.u32(..6) {
            0 | 1 if self.has(Feature::Float) => Type::Float,
            2 if self.has(Feature::Bool) => Type::Bool,
            _ => Type::Int,
        }
    }

    pub(super) fn fresh_variable(&mut self, name: &'static str) -> Variable {
        let ty = self.scalar_type();
        match self.out.random.u32(..10) {
            0 | 1 => Variable::new(name, ty, if ty == Type::Int { &[4] } else { &[3] }),
            2 if self.has(Feature::NestedArrays) => Variable::new(name, ty, &[2, 3]),
            3 if self.has(Feature::Structs) => {
                Variable::new(name, Type::Record(0), self.out.pick(&[&[], &[2]]))
            }
            4 if self.has(Feature::Const) => {
                Variable { is_fixed: true, ..Variable::new(name, ty, &[]) }
            }
            _ => Variable::new(name, ty, &[]),
        }
    }

    /// With an initialiser, where the dialect has one for it.
    pub(super) fn declare(&mut self, variable: Variable, is_global: bool) {
        let position = self.variables.len();
        self.variables.push(variable.clone());
        let (is_any_allowed, ty) = (self.has(Feature::Initializers), variable.ty);
        let value = match variable.lengths {
            _ if matches!(ty, Type::Record(_)) => None,
            [] if variable.is_fixed || is_global && is_any_allowed => Some(self.literal(ty).text),
            [] if !is_global && self.has(Feature::LocalInitializers) => Some(self.stored(ty, 2)),
            lengths => is_any_allowed.then(|| self.list(ty, lengths)),
        };
        self.variables[position].is_set = value.is_some();
        let (qualifier, value) =
            (if variable.is_fixed { "const " } else { "" }, value.map(|it| format!(" = {it}")));
        self.out.line(format!(
            "{qualifier}{}{};",
            variable.declaration(),
            value.unwrap_or_default()
        ));
    }

    /// It may be short, and may leave out the braces of its rows.
    fn list(&mut self, ty: Type, lengths: &[u32]) -> String {
        let elements: Vec<_> = match lengths {
            [rows, row @ ..] if !row.is_empty() && self.out.random.bool() => {
                (0..self.out.random.u32(1..=*rows)).map(|_| self.list(ty, row)).collect()
            }
            _ => (0..self.out.random.u32(1..=lengths.iter().product()))
                .map(|_| self.literal(ty).text)
                .collect(),
        };
        format!("{{{}}}", elements.join(", "))
    }

    pub(super) fn set(&mut self, position: usize) {
        let cells = self.variables[position].cells();
        let assignments: Vec<_> = cells
            .iter()
            .map(|(cell, ty)| format!("{cell} = {};", self.literal(*ty).text))
            .collect();
        assignments.chunks(4).for_each(|line| self.out.line(line.join(" ")));
        self.variables[position].is_set = true;
    }

    /// Those that can be read.
    pub(super) fn visible(&self) -> Vec<Variable> {
        let is_hidden = |position: usize, name| {
            self.variables[position + 1..].iter().any(|later| later.name == name)
        };
        let all = self.variables.iter().enumerate();
        all.filter(|(position, variable)| variable.is_set && !is_hidden(*position, variable.name))
            .map(|(_, variable)| variable.clone())
            .collect()
    }

    /// Those from `first` on.
    pub(super) fn print_variables(&mut self, first: usize) {
        for position in first..self.variables.len() {
            let variable = self.variables[position].clone();
            let statements: Vec<_> =
                variable.cells().iter().map(|(cell, ty)| self.print(cell, *ty)).collect();
            statements
                .chunks(if variable.ty == Type::Int { 4 } else { 1 })
                .for_each(|line| self.out.line(line.join(" ")));
        }
    }
}
