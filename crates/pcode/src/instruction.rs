//! The instruction set: Wirth's eight, and those that C-Minus and its kin add.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub op: Op,
    /// Mostly how many static links to follow. For [`Op::Enter`], the cells of the arguments.
    pub level: u32,
    /// For [`Op::FloatLiteral`], the bits of the number.
    pub argument: i32,
}

/// How the operations of `opr` and `fop` are numbered. A program runs the same with either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OprTable {
    /// 11 is ≤ and 13 is ≥, as on the PM/0 course machine.
    #[default]
    Default,
    /// 11 is ≥ and 13 is ≤, as in Wirth's compilers.
    Wirth,
}

macro_rules! ops {
    ($($op:ident $mnemonic:literal $($number:literal)?,)*) => {
        /// Each operation of `opr` and `fop` is a variant, so that the machine dispatches once.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Op {
            $($op,)*
        }

        impl Op {
            pub(crate) const ALL: &[Op] = &[$(Op::$op,)*];

            fn default_spelling(self) -> (&'static str, Option<i32>) {
                match self {
                    $(Op::$op => ($mnemonic, [$(Some($number),)? None][0]),)*
                }
            }
        }
    };
}

ops! {
    Literal "lit", Load "lod", Store "sto", Call "cal", Reserve "int", Jump "jmp", JumpIfZero "jpc",

    Return "opr" 0, Negate "opr" 1, Add "opr" 2, Subtract "opr" 3, Multiply "opr" 4, Divide "opr" 5,
    Odd "opr" 6, Remainder "opr" 7, Equal "opr" 8, NotEqual "opr" 9, Less "opr" 10,
    LessOrEqual "opr" 11, Greater "opr" 12, GreaterOrEqual "opr" 13, Read "opr" 14, Write "opr" 15,

    Enter "ent", ReturnValue "ret", Pop "pop",
    LoadAddress "lda", Index "idx", LoadIndirect "ldi", StoreIndirect "sti",

    FloatLiteral "lif", ToFloat "itf", ToInteger "fti",
    FloatNegate "fop" 1, FloatAdd "fop" 2, FloatSubtract "fop" 3, FloatMultiply "fop" 4,
    FloatDivide "fop" 5, FloatEqual "fop" 8, FloatNotEqual "fop" 9, FloatLess "fop" 10,
    FloatLessOrEqual "fop" 11, FloatGreater "fop" 12, FloatGreaterOrEqual "fop" 13, FloatWrite "fop" 15,

    LoadBlock "ldm", StoreBlock "stm", ReturnBlock "rtm", Clear "clr", Copy "cpy",
    Service "sys", Print "prf",
}

impl Op {
    /// The mnemonic, and for `opr` and `fop` the number of the operation.
    pub fn spelling(self, table: OprTable) -> (&'static str, Option<i32>) {
        let numbered_like = match (table, self) {
            (OprTable::Wirth, Op::LessOrEqual) => Op::GreaterOrEqual,
            (OprTable::Wirth, Op::GreaterOrEqual) => Op::LessOrEqual,
            (OprTable::Wirth, Op::FloatLessOrEqual) => Op::FloatGreaterOrEqual,
            (OprTable::Wirth, Op::FloatGreaterOrEqual) => Op::FloatLessOrEqual,
            _ => self,
        };
        numbered_like.default_spelling()
    }

    /// Whether its second operand is the address of an instruction.
    pub(crate) fn jumps(self) -> bool {
        matches!(self, Op::Call | Op::Jump | Op::JumpIfZero)
    }
}

/// The input and output of SysY. The operand of `sys` is one of these, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    GetInt,
    GetChar,
    GetFloat,
    GetArray,
    GetFloatArray,
    PutInt,
    PutChar,
    PutFloat,
    PutArray,
    PutFloatArray,
}

impl Service {
    pub(crate) fn numbered(number: i32) -> Option<Service> {
        use Service::*;
        let all = [
            GetInt,
            GetChar,
            GetFloat,
            GetArray,
            GetFloatArray,
            PutInt,
            PutChar,
            PutFloat,
            PutArray,
            PutFloatArray,
        ];
        all.get(usize::try_from(number).ok()?).copied()
    }

    /// How many cells it pops. An array is its address and its length.
    pub(crate) fn operands(self) -> usize {
        match self {
            Service::GetInt | Service::GetChar | Service::GetFloat => 0,
            Service::PutInt | Service::PutChar | Service::PutFloat => 1,
            Service::GetArray | Service::GetFloatArray => 2,
            Service::PutArray | Service::PutFloatArray => 3,
        }
    }
}

/// The first operand of `prf` has a bit for each of these flags of `printf`, from the lowest.
pub(crate) const PRINT_FLAGS: &[u8] = b"-0+ ";
/// Its second operand is the code of one of these.
pub(crate) const PRINT_LETTERS: &[u8] = b"diuoxXcfega";
