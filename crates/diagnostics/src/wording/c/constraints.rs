//! For each rule of C: its code, how much it matters, and what to say.
//!
//! In a message, `{it}` is the text at the place, `{C}` the edition in force, and `{0}` and `{1}` are the violation's details.

use sema_hir::Rule;
use sema_preprocess::BaseSeverity;

use crate::Code;

pub(super) struct Wording {
    pub(super) code: Code,
    pub(super) base_severity: BaseSeverity,
    pub(super) message: &'static str,
    pub(super) help: &'static str,
    /// For the related place, if the violation has one.
    pub(super) related: &'static str,
}

macro_rules! table {
    ($($rule:ident: $base_severity:ident $code:ident $message:literal $(help $help:literal)? $(related $related:literal)?;)*) => {
        pub(super) fn constraint(rule: Rule) -> Wording {
            match rule {
                $(Rule::$rule => Wording {
                    code: Code::$code,
                    base_severity: BaseSeverity::$base_severity,
                    message: $message,
                    help: [$($help,)? ""][0],
                    related: [$($related,)? "declared here"][0],
                },)*
            }
        }
    };
}

table! {
    ConstantTooLarge: Tolerated LiteralTooLarge
        "{it} is too large for any integer type"
        help "a `u` suffix doubles the range";
    FloatTooLarge: Warning LiteralTooLarge
        "{it} is too large for its type, and becomes infinite";
    SeveralCharacters: Warning MultiCharacter
        "{it} has more than one character"
        help "a string has double quotes";
    NotConstant: Error NotConstant
        "`{it}` is not a constant"
        help "only literals, enumerators and `sizeof` count; a `const` variable does not";
    NotStrictlyConstant: Extension NotConstant
        "`{it}` is not an integer constant expression"
        help "only literals, enumerators and `sizeof` count";
    NotAnInteger: Error InvalidOperand
        "`{it}` has the type {0}, but an integer is needed here";
    Overflow: Warning Overflow
        "the result of `{it}` does not fit in {0}";
    ConstantOverflows: Tolerated Overflow
        "the result of `{it}` does not fit in {0}";
    DivisionByZero: Warning DivisionByZero
        "division by zero";
    ShiftTooFar: Warning ShiftCount
        "this shift count is negative, or too large for {0}";
    FailedAssertion: Error StaticAssertion
        "the assertion `{it}` does not hold";
    FailedAssertionWithMessage: Error StaticAssertion
        "the assertion `{it}` does not hold: {0}";
    MixedStrings: Error InvalidLiteral
        "strings with different prefixes cannot be joined"
        help "give them one prefix, or give it to one of them alone";
    NotSubscriptable: Error NotAnArray
        "`{it}` has the type {0}, and is not an array"
        help "only an array or a pointer can take a subscript";
    SubscriptNotInteger: Error InvalidOperand
        "a subscript must be an integer, but `{it}` has the type {0}";
    NotCallable: Error NotAFunction
        "`{it}` has the type {0}, and is not a function";
    ArgumentCount: Error ArgumentCount
        "wrong number of arguments: the function takes {0}, but this call has {1}";
    TooFewForVariadic: Error ArgumentCount
        "too few arguments: the function takes at least {0}, but this call has {1}";
    IncompleteResult: Error IncompleteType
        "the result of `{it}` has the incomplete type {0}"
        help "define that type first";
    NotARecord: Error NotAStruct
        "`{it}` has the type {0}, which has no members";
    ArrowOnRecord: Error NotAStruct
        "`{it}` is not a pointer; write `.` instead of `->`";
    DotOnPointer: Error NotAStruct
        "`{it}` is a pointer; write `->` instead of `.`";
    NoSuchMember: Error NoSuchMember
        "{0} has no member `{it}`";
    IncompleteValue: Error IncompleteType
        "{0} is incomplete: it is not defined at this point"
        help "define it above this, or include the header that does";
    VoidValue: Error VoidValue
        "`{it}` has no value: its type is `void`";
    NotAPointer: Error InvalidOperand
        "`*` needs a pointer, but `{it}` has the type {0}";
    NotAPointerArgument: Error InvalidOperand
        "this built-in needs a pointer, but `{it}` has the type {0}"
        help "is a `&` missing?";
    AddressOfVoid: Tolerated IncompatiblePointers
        "`{it}` has the type `void`, and so is no object with an address";
    NoAddress: Error InvalidOperand
        "`{it}` is only a value, and has no address"
        help "store it in a variable first";
    AddressOfBitField: Error InvalidOperand
        "`{it}` is a bit-field, and has no address";
    AddressOfRegister: Error InvalidOperand
        "`{it}` is declared `register`, and so has no address";
    BadOperand: Error InvalidOperand
        "the operator in `{it}` cannot be applied to {0}";
    ComplexOperand: Extension Extension
        "in {C}, the operator in `{it}` cannot be applied to {0}";
    BadOperands: Error InvalidOperand
        "the operator in `{it}` cannot be applied to {0} and {1}";
    NotScalar: Error InvalidOperand
        "`{it}` has the type {0}, but a condition must be a number or a pointer";
    SizeOfIncomplete: Error IncompleteType
        "{0} is incomplete here, and so has no size";
    SizeOfVoidOrFunction: Extension Extension
        "{C} gives {0} no size";
    SizeOfBitField: Error InvalidOperand
        "`{it}` is a bit-field, and has no size in bytes";
    BadCast: Error InvalidCast
        "cannot cast {0} to {1}"
        help "casts go between numbers, between pointers, and between pointers and integers";
    CastToAggregate: Extension InvalidCast
        "{C} has no cast to {1}"
        help "write a compound literal";
    FunctionPointerCast: Extension Extension
        "{C} does not mix {0} with {1}: only one of them points to a function";
    ArithmeticOnIncomplete: Error IncompleteType
        "cannot do arithmetic on a pointer to {0}, whose size is not known here"
        help "define that type above this, or include the header that does";
    ArithmeticOnVoid: Extension Extension
        "{C} has no arithmetic on a pointer to {0}"
        help "cast it to `char *`";
    DistinctPointers: Tolerated IncompatiblePointers
        "this compares pointers of different types, {0} and {1}";
    ComparesPointerWithInteger: Error PointerIntegerMix
        "this mixes a pointer with an integer: {0} and {1}"
        help "is a `*` or `&` missing? A character has single quotes";
    OrdersPointerWithZero: Extension Extension
        "{C} compares a pointer with 0 only by `==` and `!=`";
    OrdersFunctions: Extension Extension
        "{C} compares pointers to functions only by `==` and `!=`";
    MismatchedBranches: Error IncompatibleTypes
        "the branches of `?:` have the types {0} and {1}";
    MismatchedPointerBranches: Tolerated IncompatiblePointers
        "the branches of `?:` are pointers of different types, {0} and {1}";
    OneVoidBranch: Extension Extension
        "in {C}, both branches of `?:` are `void` or neither is";
    NoAssociation: Error IncompatibleTypes
        "no association has the type of `{it}`, which is {0}";
    BadAssociation: Error IncompatibleTypes
        "an association needs an object type of fixed size, which {0} is not";
    DuplicateAssociation: Error DuplicateCase
        "an earlier association already covers what this one does";
    VariableLiteral: Error InvalidInitializer
        "an array of variable length cannot be initialised"
        help "set its elements in a loop, or with `memset`";
    NotAPlace: Error NotAssignable
        "cannot change `{it}`: it is a value, not a variable"
        help "to compare, write `==`";
    ReadOnly: Error NotAssignable
        "cannot change `{it}`: its type {0} makes it read-only"
        help "what is `const`, or has a `const` member, gets its value only from an initialiser";
    AssignsArray: Error NotAssignable
        "cannot change `{it}` as a whole: it is an array"
        help "set its elements, or use `strcpy` or `memcpy`";
    IncompatibleTypes: Error IncompatibleTypes
        "`{it}` has the type {0}, but {1} is needed here";
    IncompatiblePointers: Tolerated IncompatiblePointers
        "`{it}` has the type {0}, but {1} is needed here";
    PointerSignedness: Tolerated PointerSign
        "`{it}` has the type {0}, which differs in sign from {1}";
    DiscardsQualifier: Tolerated DiscardedQualifier
        "converting `{it}` from {0} to {1} loses a qualifier"
        help "give the target the same `const` or `volatile`";
    ArrayQualifiers: Extension Extension
        "{C} does not mix {0} and {1}: the elements differ in their qualifiers";
    IntegerToPointer: Error PointerIntegerMix
        "`{it}` is an integer ({0}), but a pointer ({1}) is needed here"
        help "is a `&` missing? A string has double quotes";
    PointerToInteger: Error PointerIntegerMix
        "`{it}` is a pointer ({0}), but an integer ({1}) is needed here"
        help "is a `*` missing? A character has single quotes";
    ConflictingSpecifiers: Error InvalidSpecifiers
        "`{it}` is not a valid type"
        help "remove one of the words, or add the `;` if a structure ends before them";
    PlainComplex: Extension Extension
        "{C} has no `_Complex` without `float` or `double`";
    SeveralStorageClasses: Error InvalidSpecifiers
        "`{it}` has more than one storage class";
    MisplacedStorageClass: Error InvalidSpecifiers
        "this storage class is not allowed here"
        help "`auto` and `register` belong inside a function, and a parameter takes only `register`";
    DeclaresNothing: Tolerated DubiousDeclaration
        "this declares nothing"
        help "is a name missing?";
    MisplacedInline: Tolerated DubiousDeclaration
        "`{it}` cannot be `inline`"
        help "only a function other than `main` can";
    MisplacedRestrict: Error InvalidSpecifiers
        "`restrict` needs a pointer to objects, which {0} is not";
    IncompleteVariable: Error IncompleteType
        "`{it}` has the incomplete type {0}, so its size is not known";
    AssumedLength: Extension IncompleteType
        "`{it}` is `static`, and so needs a length";
    Redeclared: Error DuplicateName
        "`{it}` is already declared in this scope"
        help "rename or remove one of the two"
        related "first declared here";
    RepeatedTypedef: Extension DuplicateName
        "{C} does not allow the typedef `{it}` twice"
        related "first declared here";
    DifferentKind: Error ConflictingDeclaration
        "`{it}` is already declared as something else"
        help "variables, functions, typedefs and enumerators share one set of names"
        related "declared here before";
    ConflictingTypes: Error ConflictingDeclaration
        "`{it}` is declared as {0} here, and as {1} before"
        related "declared here before";
    ConflictingLinkage: Error ConflictingDeclaration
        "`{it}` is `static` in one declaration and not in another"
        help "make the first declaration `static`, or neither"
        related "declared here before";
    Redefinition: Error DuplicateName
        "`{it}` is already defined"
        help "rename or remove one of the two"
        related "declared here before";
    StaticNeverDefined: Tolerated UndefinedStatic
        "`{it}` is `static` and is used, but this file does not define it";
    StaticInInline: Tolerated DubiousDeclaration
        "`{it}` is `static`, but this function is `inline` and not `static`"
        help "declare the function `static inline`";
    WrongTag: Error ConflictingDeclaration
        "`{it}` is already the tag of {0}"
        help "structures, unions and enumerations share one set of tags";
    ForwardEnum: Extension Extension
        "{C} does not allow `enum {it}` before its definition";
    TagInPrototype: Warning DubiousDeclaration
        "{0} is declared inside this parameter list, and is known only there"
        help "declare it above, as in `struct {it};`";
    EnumeratorTooLarge: Extension Extension
        "the value of `{it}` does not fit in an `int`";
    BadMemberType: Error InvalidMember
        "the member `{it}` cannot have the type {0}, which has no size here"
        help "use a pointer, or define the type first";
    DuplicateMember: Error DuplicateName
        "there is already a member `{it}`"
        related "first declared here";
    AnonymousMember: Extension Extension
        "{C} has no members without a name";
    NoNamedMembers: Extension Extension
        "{C} wants a member that has a name";
    MisplacedFlexibleMember: Error InvalidMember
        "`{it}` needs a length"
        help "only the last of several members of a structure may lack one";
    NestedFlexibleMember: Extension Extension
        "in {C}, a structure with a flexible array cannot be a member or an element";
    BitFieldType: Error InvalidMember
        "a bit-field must be an integer, but `{it}` has the type {0}";
    BitFieldWidth: Error InvalidMember
        "the width of this {0} bit-field must be from 1 to {1}"
        help "only one without a name may have the width 0";
    BadElementType: Error InvalidDeclarator
        "an array cannot hold {0}, which has no size here"
        help "define the type first or use pointers; only the first length may be left out";
    NegativeLength: Error InvalidArraySize
        "the length of an array cannot be negative";
    ZeroLength: Extension Extension
        "{C} has no arrays of length 0";
    TooLarge: Error InvalidArraySize
        "this is larger than any object can be";
    MisplacedArrayQualifier: Error InvalidDeclarator
        "only the first brackets of a parameter may hold `static` or a qualifier";
    StaticWithoutLength: Error InvalidDeclarator
        "`static` in brackets needs a length after it";
    MisplacedStar: Error InvalidDeclarator
        "`[*]` belongs in a prototype";
    MisplacedVariableLength: Error InvalidArraySize
        "the size of `{it}` is not a constant"
        help "only a local variable that is not `static` may vary in size; a `const` variable is no constant";
    VariableMember: Extension InvalidArraySize
        "in {C}, the type of the member `{it}` cannot vary in size";
    BadResultType: Error InvalidDeclarator
        "a function cannot return {0}"
        help "return a pointer";
    QualifiedVoidResult: Extension Extension
        "in {C}, the `void` that `{it}` returns takes no qualifier";
    VoidParameter: Error VoidVariable
        "a parameter cannot be `void`"
        help "`(void)` alone means that there are no parameters";
    UselessVoidParameter: Warning VoidVariable
        "the parameter `{it}` is `void`, so the function can never be called";
    NamesWithoutTypes: Tolerated ImplicitInt
        "the parameter `{it}` has no type"
        help "if it is the name of a type, that is not declared";
    NotAParameter: Error InvalidParameterList
        "`{it}` is not a parameter, or is declared twice";
    UntypedParameter: Tolerated ImplicitInt
        "the parameter `{it}` has no type"
        help "old C took it for `int`; write that";
    UnnamedParameter: Extension InvalidParameterList
        "in {C}, each parameter of a definition has a name";
    NotAFunctionDeclarator: Error InvalidDeclarator
        "`{it}` has a body, but is not declared as a function";
    BadAlignment: Error InvalidSpecifiers
        "an alignment must be a power of two";
    MisplacedAlignas: Error InvalidSpecifiers
        "`{it}` cannot have `_Alignas`"
        help "a typedef, a function, a parameter, a bit-field or a `register` variable takes none";
    WeakAlignas: Error InvalidSpecifiers
        "`_Alignas` cannot lower the alignment of `{it}`: {0} needs {1}";
    MisplacedAtomic: Error InvalidSpecifiers
        "{0} cannot be `_Atomic` here"
        help "an array, a function or a bit-field never can, and `_Atomic(T)` takes no qualified type";
    MisplacedThreadLocal: Error InvalidSpecifiers
        "`{it}` cannot be local to a thread"
        help "only a global, `static` or `extern` variable can";
    ConflictingThreadLocal: Error ConflictingDeclaration
        "`{it}` is local to a thread in one declaration and not in another"
        related "declared here before";
    MisplacedNoreturn: Tolerated DubiousDeclaration
        "`{it}` cannot be `_Noreturn`"
        help "only a function other than `main` can";
    MisplacedConstexpr: Error InvalidSpecifiers
        "`{it}` cannot be `constexpr`"
        help "only a variable that is defined here, with an initialiser, can";
    UninitializedInferred: Error InvalidInitializer
        "`{it}` takes its type from its initialiser, and so needs one expression for that";
    AbsentType: Error InvalidSpecifiers
        "the target has no 128-bit integers"
        help "test for them with `#ifdef __SIZEOF_INT128__`";
    BitIntWidth: Error InvalidSpecifiers
        "the width of a `_BitInt` must be from 2 to 65535, or 1 if it is `unsigned`";
    BadVector: Error InvalidSpecifiers
        "`{it}` makes no vector of {0}"
        help "its elements are integers or real numbers, and how many they are is a power of two";
    BadUnderlyingType: Error InvalidSpecifiers
        "an enumeration needs a plain integer type, which {0} is not";
    EnumeratorOutsideType: Error InvalidInitializer
        "the value of `{it}` does not fit in {0}, the type of its enumeration";
    UnpromotedParameter: Extension ConflictingDeclaration
        "an old-style definition promotes a parameter of the type {0}, so `{it}` does not match its prototype"
        help "write the types in the parentheses of the definition";
    VariableLengthArray: Extension Extension
        "{C} has no arrays of variable length, and `{it}` is not a constant";
    FlexibleMember: Extension Extension
        "in {C}, the member `{it}` needs a length";
    CannotBeInitialized: Error InvalidInitializer
        "`{it}` cannot have an initialiser"
        help "a function, a parameter or a typedef takes none";
    InitializedExtern: Error InvalidInitializer
        "inside a function, `extern` allows no initialiser";
    NeedsBraces: Error InvalidInitializer
        "the initialiser of the array {0} must be a list in braces";
    EmptyScalar: Error InvalidInitializer
        "the initialiser of {0} cannot be empty";
    SurplusBraces: Warning ExcessInitializer
        "the initialiser of {0} takes one pair of braces at most";
    ExcessElements: Tolerated ExcessInitializer
        "too many initialisers: {0} has no room for this one";
    StringTooLong: Tolerated ExcessInitializer
        "this string has {0} characters, which do not fit in {1}";
    WrongStringType: Error InvalidInitializer
        "this string cannot initialise {0}";
    BadDesignator: Error InvalidInitializer
        "this designator does not fit {0}"
        help "`[index]` is for arrays, and `.member` for structures and unions";
    DesignatorOutOfRange: Error InvalidInitializer
        "`{it}` is outside {0}";
    InitializedFlexibleMember: Extension Extension
        "{C} does not allow initialising a member that has no length";
    VaryingInitializer: Error NotConstant
        "`{it}` is not a constant, so it cannot initialise a global or `static` variable"
        help "assign to it when the program starts";
    DuplicateLabel: Error DuplicateName
        "this function already has a label `{it}`"
        related "first declared here";
    UndefinedLabel: Error UndeclaredName
        "this function has no label `{it}`";
    CaseOutsideSwitch: Error InvalidJump
        "`{it}` is not inside a `switch`";
    DuplicateCase: Error DuplicateCase
        "this `switch` already has a case for {0}"
        related "the first is here";
    CaseOutOfRange: Warning Overflow
        "`{it}` does not fit in {0}, the type that this `switch` tests";
    DuplicateDefault: Error DuplicateCase
        "this `switch` already has a `default`"
        related "the first is here";
    StrayBreak: Error InvalidJump
        "`break` is not inside a loop or a `switch`";
    StrayContinue: Error InvalidJump
        "`continue` is not inside a loop";
    JumpPastVariableLength: Error InvalidJump
        "`{it}` jumps into the scope of an array of variable length"
        help "put the array in a block of its own";
    BadLoopDeclaration: Error InvalidSpecifiers
        "a `for` may declare only automatic variables, which `{it}` is not";
    MissingReturnValue: Tolerated ReturnMismatch
        "this `return` needs a value of the type {0}";
    UnexpectedReturnValue: Tolerated ReturnMismatch
        "this function is `void`, so its `return` takes no value";
    ReturnsVoidExpression: Extension ReturnMismatch
        "in {C}, the `return` of a `void` function takes no expression";
}
