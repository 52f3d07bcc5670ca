//! From the HIR of a file without errors to p-code, in one pass as Wirth's compiler does it.
//!
//! A C-Minus file is read as one more PL/0 program: its globals are the variables of the outermost
//! block, its functions the procedures, and the statement of that block is a call of `main`.

mod assembler;
mod calls;
mod conditions;
mod expressions;
mod statements;
mod variables;

use sema_db::{Chunk, Db, File};
use sema_hir::cells::{self, Frames, Globals};
use sema_hir::{
    Body, DeclId, DeclKind, Inference, ItemId, Name, Resolver, SourceMap, Stmt, StmtId, Type,
    TypeKind,
};
use sema_syntax::limits::descend;
use sema_syntax::{TextRange, TextSize};

use self::assembler::{Assembler, Callee};
use self::statements::Loop;
use crate::{Op, Program};

#[derive(Debug, PartialEq, Eq)]
pub enum GenerateError {
    /// The HIR has something that a checked program cannot have.
    Invalid,
    NoMain,
    /// A call of a function that only the settings declare.
    UnknownBuiltin {
        name: Name,
        call: TextRange,
    },
}

/// Each is an instruction, and a structure can have billions.
const MOST_CELLS_FOR_MAIN: u64 = 1 << 20;

type Result<T = ()> = std::result::Result<T, GenerateError>;

/// `file` must be of a teaching dialect, and free of errors.
pub fn generate(db: &dyn Db, file: File) -> Result<Program> {
    let (chunk, main) = main_of(db, file).ok_or(GenerateError::NoMain)?;
    let mut out = Assembler::default();
    let origin = Generator::new(db, chunk, &mut out).name_origin(main);
    let start = out.emit(Op::Jump, 0, 0, origin);
    for &chunk in file.chunks(db) {
        let mut generator = Generator::new(db, chunk, &mut out);
        generator.procedures(generator.body.roots.iter().copied())?;
    }
    Generator::new(db, chunk, &mut out).outermost_block(main, start)?;
    let result = sema_hir::infer(db, chunk).declared[main].base();
    Ok(Program {
        // PL/0 has a main statement in which to set them.
        has_set_globals: !file.dialect(db).has.sections,
        float_result: result.is_arithmetic().then(|| !result.is_integer()),
        ..out.finish().ok_or(GenerateError::Invalid)?
    })
}

/// PL/0's main statement, which is a function without a name, or C-Minus's `main`.
fn main_of(db: &dyn Db, file: File) -> Option<Callee> {
    if file.dialect(db).has.sections {
        return file.chunks(db).iter().rev().find_map(|&chunk| {
            let body = sema_hir::body(db, chunk);
            let mut functions = functions_in(body, body.roots.iter().copied());
            Some((chunk, functions.find(|&decl| body.decls[decl].name.is_none())?))
        });
    }
    let main = sema_hir::index(db, file).definition("main")?;
    Some((main.chunk, main.decl(db)?)).filter(|_| main.item(db).ty.is_function())
}

fn functions_in(
    body: &Body,
    statements: impl Iterator<Item = StmtId>,
) -> impl Iterator<Item = DeclId> {
    let declared = statements.filter_map(|stmt| match body.stmts[stmt] {
        Stmt::Declare { decls, .. } => Some(body.list(decls)),
        _ => None,
    });
    declared
        .flatten()
        .filter(|&decl| matches!(body.decls[decl].kind, DeclKind::Function { body: Some(_), .. }))
}

fn parameters_of(function: Type) -> Vec<Type> {
    function.parameters().map_or(Vec::new(), |types| types.to_vec())
}

/// Generates the code of one chunk.
struct Generator<'a> {
    db: &'a dyn Db,
    chunk: Chunk,
    start: TextSize,
    body: &'a Body,
    map: &'a SourceMap,
    resolver: Resolver<'a>,
    inference: &'a Inference,
    frames: Frames,
    globals: &'a Globals,
    out: &'a mut Assembler,
    /// Of the block that is being compiled.
    level: u32,
    result: Type,
    /// The first cell of its frame that no variable has, and that the current statement has not taken.
    spare: u64,
    /// How many cells its frame needs so far.
    frame_size: u64,
    /// How many blocks inside it are open.
    depth: u32,
    loops: Vec<Loop>,
}

impl<'a> Generator<'a> {
    fn new(db: &'a dyn Db, chunk: Chunk, out: &'a mut Assembler) -> Self {
        let lowered = sema_hir::lowered(db, chunk);
        Generator {
            db,
            chunk,
            start: chunk.start(db),
            body: &lowered.body,
            map: sema_hir::source_map(db, chunk),
            resolver: Resolver::new(db, chunk),
            inference: sema_hir::infer(db, chunk),
            frames: Frames::new(db, chunk),
            globals: cells::globals(db, chunk.file(db)),
            out,
            level: 0,
            result: Type::VOID,
            spare: 0,
            frame_size: 0,
            depth: 0,
            loops: Vec::new(),
        }
    }

    fn procedures(&mut self, statements: impl Iterator<Item = StmtId>) -> Result {
        let body = self.body;
        let mut named = functions_in(body, statements).filter(|&it| body.decls[it].name.is_some());
        named.try_for_each(|decl| descend(|| self.procedure(decl)))
    }

    fn procedure(&mut self, decl: DeclId) -> Result {
        let (statements, origin) = (self.statements_of(decl)?, self.name_origin(decl));
        let start = self.out.define((self.chunk, decl));
        if self.chunk.dialect(self.db).has.nested_procedures {
            self.out.emit(Op::Jump, 0, 0, origin);
            self.procedures(statements.clone())?;
            self.out.land(start);
        }

        let entry = self.out.define((self.chunk, decl));
        let ty = self.inference.declared[decl];
        (self.level, self.result) = (self.frames.level_inside(decl), ty.base());
        (self.spare, self.frame_size) = (self.frames.size(decl), self.frames.size(decl));
        match self.argument_cells(ty) {
            0 => self.out.emit(Op::Reserve, 0, 0, origin),
            cells => self.out.emit(Op::Enter, operand(cells) as u32, 0, origin),
        };
        self.body.parameters(decl).for_each(|parameter| self.declare(parameter));
        statements.into_iter().try_for_each(|stmt| self.statement(stmt))?;

        let end = self.end_origin(self.map.decls[decl].whole);
        self.out.start_statement();
        if self.result.is_record() {
            let (zeros, size) = (self.temporary(self.result), operand(self.size_of(self.result)));
            for (op, argument) in
                [(Op::LoadAddress, zeros), (Op::Clear, size), (Op::LoadAddress, zeros)]
            {
                self.out.emit(op, 0, argument, end);
            }
        } else if !self.result.is_void() {
            self.out.emit(Op::Literal, 0, 0, end);
        }
        self.leave(end);
        self.out.set_operand(entry, operand(self.frame_size));
        self.out.end_procedure(
            Some(self.body.name_of(decl).into()),
            origin,
            start..entry,
            !self.result.is_void(),
        );
        Ok(())
    }

    fn outermost_block(&mut self, main: DeclId, start: usize) -> Result {
        let (db, origin) = (self.db, self.name_origin(main));
        self.out.land(start);
        // If the globals do not fit the stack, that array is the one to blame.
        let reserved = self.longest_global_array().unwrap_or(origin);
        let entry = self.out.emit(Op::Reserve, 0, operand(self.globals.size), reserved);
        for id in self.items() {
            if let Some(cell) = self.globals.cell(id) {
                let shape = self.shape_of(id.item(db).ty);
                self.out.declare(id.item(db).name.clone(), shape, cell);
            }
        }
        for &chunk in self.chunk.file(db).chunks(db) {
            let body = sema_hir::body(db, chunk);
            let is_initialized = |&item: &DeclId| {
                matches!(body.decls[item].kind, DeclKind::Variable { initializer: Some(_) })
            };
            if body.items.iter().any(is_initialized) {
                Generator::new(db, chunk, self.out).initialize_globals()?;
            }
        }

        if self.body.decls[main].name.is_none() {
            self.statements_of(main)?.try_for_each(|stmt| self.statement(stmt))?;
        } else {
            // Nobody passes anything to `main`, so its numbers are zero and its arrays empty.
            let cells = self.argument_cells(self.inference.declared[main]);
            for _ in 0..Some(cells)
                .filter(|&it| it < MOST_CELLS_FOR_MAIN)
                .ok_or(GenerateError::NoMain)?
            {
                self.out.emit(Op::Literal, 0, 0, origin);
            }
            self.out.call(0, (self.chunk, main), origin);
        }
        self.leave(self.end_origin(self.map.decls[main].whole));
        self.out.end_procedure(None, origin, start..entry, false);
        Ok(())
    }

    /// Those of the whole file.
    fn items(&self) -> impl Iterator<Item = ItemId> + use<'a> {
        let db = self.db;
        self.chunk.file(db).chunks(db).iter().flat_map(move |&chunk| {
            (0..sema_hir::items(db, chunk).len() as u32).map(move |index| ItemId { chunk, index })
        })
    }

    fn longest_global_array(&self) -> Option<TextRange> {
        let arrays = self.items().filter_map(|id| match id.item(self.db).ty.kind() {
            TypeKind::Array { .. } => Some((self.size_of(id.item(self.db).ty), id)),
            _ => None,
        });
        let (_, id) = arrays.max_by_key(|&(length, _)| length)?;
        let decls = &sema_hir::source_map(self.db, id.chunk).decls;
        Some(decls[id.decl(self.db)?].name + id.chunk.start(self.db))
    }

    fn statements_of(
        &self,
        function: DeclId,
    ) -> Result<impl Iterator<Item = StmtId> + Clone + use<'a>> {
        match self.body.decls[function].kind {
            DeclKind::Function { body: Some(block), .. }
                if let Stmt::Block(statements) = self.body.stmts[block] =>
            {
                Ok(self.body.list(statements))
            }
            _ => Err(GenerateError::Invalid),
        }
    }

    fn argument_cells(&self, function: Type) -> u64 {
        cells::arguments(self.db, self.chunk, &parameters_of(function))
            .last()
            .map_or(0, |last| last.end)
    }

    fn size_of(&self, ty: Type) -> u64 {
        cells::size_of(self.db, self.chunk, ty)
    }

    /// The result is on the stack. That of a structure is its address.
    fn leave(&mut self, origin: TextRange) {
        if self.result.is_record() {
            let size = operand(self.size_of(self.result));
            self.out.emit(Op::LoadBlock, 0, size, origin);
            self.out.emit(Op::ReturnBlock, 0, size, origin);
        } else {
            self.out.emit(
                if self.result.is_void() { Op::Return } else { Op::ReturnValue },
                0,
                0,
                origin,
            );
        }
    }

    /// For the main statement, the place where it starts.
    fn name_origin(&self, decl: DeclId) -> TextRange {
        let name = self.map.decls[decl].name + self.start;
        if self.body.decls[decl].name.is_some() { name } else { TextRange::empty(name.start()) }
    }

    /// The last word or character of a construct, which is ASCII wherever one can end.
    fn end_origin(&self, whole: TextRange) -> TextRange {
        let text = &self.chunk.text(self.db)[whole];
        let word =
            text.bytes().rev().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        let length = whole.len().min((word.count().max(1) as u32).into());
        TextRange::at(whole.end() - length, length) + self.start
    }
}

/// A frame that is too large for an operand is too large for the stack, so its code never runs.
fn operand(cells: u64) -> i32 {
    cells.try_into().unwrap_or(i32::MAX)
}
