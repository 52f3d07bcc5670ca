//! What the functions of the C library do with their arguments. Their headers tell only the types.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use self::Amount::*;
use self::Argument::*;
use self::Outcome::*;

#[derive(Debug, PartialEq, Eq)]
pub struct LibraryFunction {
    pub outcome: Outcome,
    /// Without those that a format asks for.
    pub arguments: &'static [Argument],
}

/// The numbers in these types are positions of arguments, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A number, or a pointer that is not followed.
    Plain,
    /// Read up to its closing zero.
    Text,
    Reads(Amount),
    Writes(Amount),
    /// Null, or else written.
    MayWrite(Amount),
    /// Gets the string of another argument.
    Copies(u8),
    Appends(u8),
    Stream,
    Frees,
    Closes,
    /// Freed, unless the call fails.
    Resizes,
    Format(FormatStyle),
    /// Anything may be done with it, now or later.
    Keeps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatStyle {
    Printf,
    Scanf,
}

/// A count of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Unknown,
    Given(u8),
    Product(u8, u8),
    /// What `strlen` gives for this argument, and one more.
    WholeText(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Anything,
    FirstArgument,
    /// Null, or a pointer into the first argument.
    Inside,
    Allocates(Amount),
    AllocatesZeros(Amount),
    AllocatesOnStack(Amount),
    Opens,
    Length,
    /// An `unsigned char`, or `EOF`.
    Byte,
    Random,
    NeverReturns,
    ReturnsTwice,
}

const PRINTF: Argument = Format(FormatStyle::Printf);
const SCANF: Argument = Format(FormatStyle::Scanf);

const FUNCTIONS: &[(&str, Outcome, &[Argument])] = &[
    ("malloc", Allocates(Given(0)), &[Plain]),
    ("calloc", AllocatesZeros(Product(0, 1)), &[Plain, Plain]),
    ("aligned_alloc", Allocates(Given(1)), &[Plain, Plain]),
    ("realloc", Allocates(Given(1)), &[Resizes, Plain]),
    ("reallocarray", Allocates(Product(1, 2)), &[Resizes, Plain, Plain]),
    ("strdup _strdup", Allocates(WholeText(0)), &[Text]),
    ("strndup", Allocates(Unknown), &[Text, Plain]),
    ("alloca", AllocatesOnStack(Given(0)), &[Plain]),
    ("free", Anything, &[Frees]),
    ("memcpy memmove", FirstArgument, &[Writes(Given(2)), Reads(Given(2)), Plain]),
    ("memset", FirstArgument, &[Writes(Given(2)), Plain, Plain]),
    ("bzero explicit_bzero", Anything, &[Writes(Given(1)), Plain]),
    ("memcmp", Anything, &[Reads(Given(2)), Reads(Given(2)), Plain]),
    ("memchr", Inside, &[Reads(Unknown), Plain, Plain]),
    ("strlen", Length, &[Text]),
    ("strnlen", Anything, &[Reads(Unknown), Plain]),
    ("strcpy", FirstArgument, &[Copies(1), Text]),
    ("strcat", FirstArgument, &[Appends(1), Text]),
    ("strncpy", FirstArgument, &[Writes(Given(2)), Reads(Unknown), Plain]),
    ("strncat", FirstArgument, &[Writes(Unknown), Reads(Unknown), Plain]),
    ("strcmp strcoll strcasecmp strspn strcspn rename", Anything, &[Text, Text]),
    ("strncmp strncasecmp", Anything, &[Reads(Unknown), Reads(Unknown), Plain]),
    ("strchr strrchr", Inside, &[Text, Plain]),
    ("strstr strpbrk", Inside, &[Text, Text]),
    ("strtok", Inside, &[MayWrite(Unknown), Text]),
    ("atoi atol atoll atof puts getenv remove", Anything, &[Text]),
    ("perror", Anything, &[Plain]),
    ("fopen", Opens, &[Text, Text]),
    ("fdopen", Opens, &[Plain, Text]),
    ("tmpfile", Opens, &[]),
    ("fclose", Anything, &[Closes]),
    ("fflush", Anything, &[Plain]),
    ("feof ferror clearerr rewind ftell", Anything, &[Stream]),
    ("fseek", Anything, &[Stream, Plain, Plain]),
    ("fgetc getc", Byte, &[Stream]),
    ("getchar", Byte, &[]),
    ("fputc putc ungetc", Anything, &[Plain, Stream]),
    ("fputs", Anything, &[Text, Stream]),
    ("fgets", Inside, &[Writes(Given(1)), Plain, Stream]),
    ("fread", Anything, &[Writes(Product(1, 2)), Plain, Plain, Stream]),
    ("fwrite", Anything, &[Reads(Product(1, 2)), Plain, Plain, Stream]),
    ("printf", Anything, &[PRINTF]),
    ("fprintf", Anything, &[Stream, PRINTF]),
    ("dprintf", Anything, &[Plain, PRINTF]),
    ("sprintf", Anything, &[Writes(Unknown), PRINTF]),
    ("snprintf", Anything, &[MayWrite(Given(1)), Plain, PRINTF]),
    ("scanf", Anything, &[SCANF]),
    ("fscanf", Anything, &[Stream, SCANF]),
    ("sscanf", Anything, &[Text, SCANF]),
    ("rand", Random, &[]),
    ("putchar srand abs labs llabs toupper tolower sqrt fabs floor ceil", Anything, &[Plain]),
    ("exit _Exit _exit quick_exit", NeverReturns, &[Plain]),
    ("abort", NeverReturns, &[]),
    ("setjmp _setjmp", ReturnsTwice, &[Keeps]),
    ("sigsetjmp __sigsetjmp _setjmp3 _setjmpex", ReturnsTwice, &[Keeps, Keeps]),
    ("vfork", ReturnsTwice, &[]),
];

impl LibraryFunction {
    /// Also for the built-in of that name.
    pub fn named(name: &str) -> Option<&'static LibraryFunction> {
        static BY_NAME: LazyLock<FxHashMap<&str, LibraryFunction>> = LazyLock::new(|| {
            let each = FUNCTIONS.iter().flat_map(|&(names, outcome, arguments)| {
                names.split(' ').map(move |name| (name, LibraryFunction { outcome, arguments }))
            });
            each.collect()
        });
        BY_NAME.get(name.strip_prefix("__builtin_").unwrap_or(name))
    }

    /// The position of its format, which the values follow.
    pub fn format(&self) -> Option<(usize, FormatStyle)> {
        match self.arguments {
            [before @ .., Format(style)] => Some((before.len(), *style)),
            _ => None,
        }
    }

    /// Whether it may change memory that the program can name, apart from `errno`.
    pub fn may_store(&self) -> bool {
        !self.arguments.iter().all(|it| matches!(*it, Plain | Text | Reads(_) | Stream | PRINTF))
    }

    pub fn takes(&self, count: usize) -> bool {
        count == self.arguments.len() || count > self.arguments.len() && self.format().is_some()
    }
}
