//! The functions that the programs of a course start with, and that the machine has code for.

macro_rules! builtins {
    ($($variant:ident $declaration:literal $description:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Builtin {
            $($variant,)*
        }

        impl Builtin {
            pub const ALL: &[Builtin] = &[$(Builtin::$variant,)*];

            /// Its head, in C-Minus.
            pub fn declaration(self) -> &'static str {
                [$($declaration,)*][self as usize]
            }

            pub fn description(self) -> &'static str {
                [$($description,)*][self as usize]
            }
        }
    };
}

builtins! {
    Input "int input(void)" "Reads an integer from standard input, and returns it."
    Output "void output(int x)" "Writes an integer and a newline to standard output."
    OutputFloat "void outputFloat(float x)"
        "Writes a number with six decimals, and a newline, to standard output."

    Read "int read(void)" "Reads an integer from standard input, and returns it."
    Write "int write(int x)" "Writes an integer and a newline to standard output, and returns 0."

    GetInt "int getint(void)" "Reads an integer, as `scanf` does for `%d`."
    GetChar "int getch(void)" "Reads one byte, even a blank. At the end of the input it returns -1."
    GetFloat "float getfloat(void)" "Reads a decimal or hexadecimal number, as `scanf` does for `%a`."
    GetArray "int getarray(int a[])" "Reads a count and that many integers into `a`, and returns the count."
    GetFloatArray "int getfarray(float a[])" "Reads a count and that many numbers into `a`, and returns the count."
    PutInt "void putint(int x)" "Writes an integer, without a newline."
    PutChar "void putch(int c)" "Writes the byte with the code `c`. That of a newline is 10."
    PutFloat "void putfloat(float x)" "Writes a number in hexadecimal, as `printf` does for `%a`."
    PutArray "void putarray(int n, int a[])" "Writes `n:`, then `n` elements, each after a blank, and a newline."
    PutFloatArray "void putfarray(int n, float a[])"
        "Writes `n:`, then `n` elements in hexadecimal, each after a blank, and a newline."
    PutFormatted "void putf(void)" "Writes as `printf` does. Its first argument is a string."
    StartTime "void starttime(void)" "Marks where a contest starts its clock. It writes nothing."
    StopTime "void stoptime(void)" "Marks where a contest stops its clock. It writes nothing."
}

impl Builtin {
    pub fn name(self) -> &'static str {
        self.declaration().split([' ', '(']).nth(1).unwrap_or_default()
    }

    /// Its arguments are a string and any numbers, which no head in C-Minus can say.
    pub fn takes_format(self) -> bool {
        self == Builtin::PutFormatted
    }
}
