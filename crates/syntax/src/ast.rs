//! Typed views of the tree. Any child may be absent, since the text may be half typed.

use crate::SyntaxKind::{self, *};
use crate::{Element, Node, Token};

pub trait AstNode<'t>: Copy {
    fn cast(node: Node<'t>) -> Option<Self>;
    fn syntax(self) -> Node<'t>;
}

/// `role: Type = n` is the `n`th child of that type, and `role: [Type]` all of them.
macro_rules! accessor {
    ($role:ident: [$child:ident]) => {
        pub fn $role(self) -> impl Iterator<Item = $child<'t>> + Clone {
            self.0.children().filter_map($child::cast)
        }
    };
    ($role:ident: $child:ident $(= $index:literal)?) => {
        #[inline]
        pub fn $role(self) -> Option<$child<'t>> {
            self.0.children().filter_map($child::cast)$(.skip($index))?.next()
        }
    };
}

macro_rules! nodes {
    ($($name:ident($kind:ident) { $($role:ident: $child:tt $(= $index:literal)?),* })*) => {
        $(
            #[derive(Clone, Copy, Debug)]
            pub struct $name<'t>(Node<'t>);

            impl<'t> AstNode<'t> for $name<'t> {
                #[inline]
                fn cast(node: Node<'t>) -> Option<Self> {
                    (node.kind() == $kind).then_some(Self(node))
                }

                #[inline]
                fn syntax(self) -> Node<'t> {
                    self.0
                }
            }

            impl<'t> $name<'t> {
                $(accessor!($role: $child $(= $index)?);)*
            }
        )*

        /// The children of `node` in source order, each with the name of its accessor.
        pub fn roles(node: Node<'_>) -> Vec<(&'static str, Node<'_>)> {
            let mut roles = Vec::new();
            match node.kind() {
                $($kind => {
                    $(roles.extend(
                        $name(node).$role().into_iter().map(|it| (stringify!($role), it.syntax())),
                    );)*
                })*
                _ => {}
            }
            // These can stand nearly anywhere.
            let is_attribute = |child: &Node<'_>| matches!(child.kind(), ATTRIBUTE_LIST | ALIGNMENT_SPECIFIER | ASM_LABEL);
            roles.extend(node.children().filter(is_attribute).map(|child| ("attribute", child)));
            let start = |(_, child): &(_, Node<'_>)| child.range().start();
            // Sorting would take as much memory again.
            if !roles.is_sorted_by_key(start) {
                roles.sort_by_key(start);
            }
            roles
        }
    };
}

macro_rules! alternatives {
    ($($name:ident { $($variant:ident($node:ident, $kind:ident))* })*) => {$(
        #[derive(Clone, Copy, Debug)]
        pub enum $name<'t> {
            $($variant($node<'t>),)*
        }

        impl<'t> AstNode<'t> for $name<'t> {
            #[inline]
            fn cast(node: Node<'t>) -> Option<Self> {
                match node.kind() {
                    $($kind => Some(Self::$variant($node(node))),)*
                    _ => None,
                }
            }

            #[inline]
            fn syntax(self) -> Node<'t> {
                match self {
                    $(Self::$variant(it) => it.0,)*
                }
            }
        }
    )*};
}

nodes! {
    Root(ROOT) { items: [Statement] }
    FunctionDefinition(FUNCTION_DEFINITION) {
        specifiers: Specifiers, declarator: Declarator, parameter_declarations: [Declaration],
        body: Block
    }
    Declaration(DECLARATION) { specifiers: Specifiers, declarators: [InitDeclarator] }
    InitDeclarator(INIT_DECLARATOR) {
        declarator: Declarator, width: BitWidth, initializer: Expression
    }
    BitWidth(BIT_WIDTH) { value: Expression }

    Specifiers(SPECIFIERS) {
        typedef_name: TypedefName, record: RecordSpecifier, enumeration: EnumSpecifier,
        type_of: TypeofSpecifier, bit_int: BitIntSpecifier
    }
    TypedefName(TYPEDEF_NAME) {}
    TypeofSpecifier(TYPEOF_SPECIFIER) { type_name: TypeName, operand: Expression }
    AlignmentSpecifier(ALIGNMENT_SPECIFIER) { type_name: TypeName, operand: Expression }
    BitIntSpecifier(BIT_INT_SPECIFIER) { width: Expression }
    AttributeList(ATTRIBUTE_LIST) { attributes: [Attribute] }
    Attribute(ATTRIBUTE) { argument: Expression }
    RecordSpecifier(RECORD_SPECIFIER) { tag: Name, members: [Statement] }
    EnumSpecifier(ENUM_SPECIFIER) { tag: Name, underlying: TypeName, enumerators: [Enumerator] }
    Enumerator(ENUMERATOR) { name: Name, value: Expression }
    TypeName(TYPE_NAME) { specifiers: Specifiers, declarator: Declarator }

    Name(NAME) {}
    PointerDeclarator(POINTER_DECLARATOR) { inner: Declarator }
    ArrayDeclarator(ARRAY_DECLARATOR) { inner: Declarator, length: Expression }
    FunctionDeclarator(FUNCTION_DECLARATOR) { inner: Declarator, parameter_list: ParameterList }
    ParenDeclarator(PAREN_DECLARATOR) { inner: Declarator }
    ParameterList(PARAMETER_LIST) { parameters: [Parameter], names: [Name] }
    Parameter(PARAMETER) { specifiers: Specifiers, declarator: Declarator }

    Block(BLOCK) { statements: [Statement] }
    ExpressionStatement(EXPRESSION_STATEMENT) { expression: Expression }
    EmptyStatement(EMPTY_STATEMENT) {}
    IfStatement(IF_STATEMENT) { condition: Expression, then: Statement, r#else: Statement = 1 }
    WhileStatement(WHILE_STATEMENT) { condition: Expression, body: Statement }
    DoStatement(DO_STATEMENT) { body: Statement, condition: Expression }
    ForStatement(FOR_STATEMENT) {
        start: Statement, condition: Expression, step: ForStep, body: Statement = 1
    }
    ForStep(FOR_STEP) { expression: Expression }
    SwitchStatement(SWITCH_STATEMENT) { condition: Expression, body: Statement }
    CaseStatement(CASE_STATEMENT) { value: Expression, last: Expression = 1, body: Statement }
    LabeledStatement(LABELED_STATEMENT) { label: Name, body: Statement }
    JumpStatement(JUMP_STATEMENT) { label: Name, address: Expression }
    ReturnStatement(RETURN_STATEMENT) { value: Expression }
    AsmStatement(ASM_STATEMENT) { operands: [Expression], labels: [Name] }
    LabelDeclaration(LABEL_DECLARATION) { labels: [Name] }
    StaticAssertion(STATIC_ASSERTION) { condition: Expression, message: Expression = 1 }
    MissingStatement(MISSING_STATEMENT) {}

    NameReference(NAME_REFERENCE) {}
    Literal(LITERAL) {}
    ParenExpression(PAREN_EXPRESSION) { inner: Expression }
    CallExpression(CALL_EXPRESSION) { callee: Expression, argument_list: ArgumentList }
    ArgumentList(ARGUMENT_LIST) { arguments: [Expression] }
    IndexExpression(INDEX_EXPRESSION) { array: Expression, index: Expression = 1 }
    MemberExpression(MEMBER_EXPRESSION) { record: Expression, member: Name }
    PostfixExpression(POSTFIX_EXPRESSION) { operand: Expression }
    PrefixExpression(PREFIX_EXPRESSION) { operand: Expression }
    SizeofExpression(SIZEOF_EXPRESSION) { type_name: TypeName, operand: Expression }
    CastExpression(CAST_EXPRESSION) { type_name: TypeName, operand: Expression }
    CompoundLiteral(COMPOUND_LITERAL) { type_name: TypeName, initializer: InitializerList }
    BinaryExpression(BINARY_EXPRESSION) { left: Expression, right: Expression = 1 }
    ConditionalExpression(CONDITIONAL_EXPRESSION) {
        condition: Expression, then: Expression = 1, r#else: Expression = 2
    }
    AssignExpression(ASSIGN_EXPRESSION) { target: Expression, value: Expression = 1 }
    InitializerList(INITIALIZER_LIST) { elements: [Expression] }
    DesignatedInitializer(DESIGNATED_INITIALIZER) { designators: [Designator], value: Expression }
    Designator(DESIGNATOR) { member: Name, index: Expression, last: Expression = 1 }
    StatementExpression(STATEMENT_EXPRESSION) { body: Block }
    BuiltinExpression(BUILTIN_EXPRESSION) {
        operand: Expression, type_names: [TypeName], designators: [Designator]
    }
    GenericSelection(GENERIC_SELECTION) { control: Expression, associations: [GenericAssociation] }
    GenericAssociation(GENERIC_ASSOCIATION) { type_name: TypeName, value: Expression }
    LabelAddress(LABEL_ADDRESS) { label: Name }
    MissingExpression(MISSING_EXPRESSION) {}

    ProgramHeading(PROGRAM_HEADING) { name: Name }
    ConstSection(CONST_SECTION) { constants: [Constant] }
    Constant(CONSTANT) { name: Name, value: Expression }
    VarSection(VAR_SECTION) { names: [Name] }
    Procedure(PROCEDURE) { name: Name, parameter_list: ParameterList, body: Block }
    MainStatement(MAIN_STATEMENT) { statements: [Statement] }
    CompoundStatement(COMPOUND_STATEMENT) { statements: [Statement] }
    AssignStatement(ASSIGN_STATEMENT) { target: Expression, value: Expression = 1 }
    CallStatement(CALL_STATEMENT) { callee: Expression }
    ReadStatement(READ_STATEMENT) { targets: [Expression] }
    WriteStatement(WRITE_STATEMENT) { values: [Expression] }
    CountedLoop(COUNTED_LOOP) {
        counter: Expression, first: Expression = 1, last: Expression = 2, body: Statement
    }
    RepeatStatement(REPEAT_STATEMENT) { statements: [Statement], condition: Expression }
}

alternatives! {
    Declarator {
        Name(Name, NAME)
        Pointer(PointerDeclarator, POINTER_DECLARATOR)
        Array(ArrayDeclarator, ARRAY_DECLARATOR)
        Function(FunctionDeclarator, FUNCTION_DECLARATOR)
        Paren(ParenDeclarator, PAREN_DECLARATOR)
    }
    Statement {
        Function(FunctionDefinition, FUNCTION_DEFINITION)
        Declaration(Declaration, DECLARATION)
        Block(Block, BLOCK)
        Expression(ExpressionStatement, EXPRESSION_STATEMENT)
        Empty(EmptyStatement, EMPTY_STATEMENT)
        If(IfStatement, IF_STATEMENT)
        While(WhileStatement, WHILE_STATEMENT)
        Do(DoStatement, DO_STATEMENT)
        For(ForStatement, FOR_STATEMENT)
        Switch(SwitchStatement, SWITCH_STATEMENT)
        Case(CaseStatement, CASE_STATEMENT)
        Labeled(LabeledStatement, LABELED_STATEMENT)
        Jump(JumpStatement, JUMP_STATEMENT)
        Return(ReturnStatement, RETURN_STATEMENT)
        Asm(AsmStatement, ASM_STATEMENT)
        Labels(LabelDeclaration, LABEL_DECLARATION)
        Assertion(StaticAssertion, STATIC_ASSERTION)
        Missing(MissingStatement, MISSING_STATEMENT)
        Heading(ProgramHeading, PROGRAM_HEADING)
        Constants(ConstSection, CONST_SECTION)
        Variables(VarSection, VAR_SECTION)
        Procedure(Procedure, PROCEDURE)
        Main(MainStatement, MAIN_STATEMENT)
        Compound(CompoundStatement, COMPOUND_STATEMENT)
        Assign(AssignStatement, ASSIGN_STATEMENT)
        Call(CallStatement, CALL_STATEMENT)
        Read(ReadStatement, READ_STATEMENT)
        Write(WriteStatement, WRITE_STATEMENT)
        Counted(CountedLoop, COUNTED_LOOP)
        Repeat(RepeatStatement, REPEAT_STATEMENT)
    }
    Expression {
        Name(NameReference, NAME_REFERENCE)
        Literal(Literal, LITERAL)
        Paren(ParenExpression, PAREN_EXPRESSION)
        Call(CallExpression, CALL_EXPRESSION)
        Index(IndexExpression, INDEX_EXPRESSION)
        Member(MemberExpression, MEMBER_EXPRESSION)
        Postfix(PostfixExpression, POSTFIX_EXPRESSION)
        Prefix(PrefixExpression, PREFIX_EXPRESSION)
        Sizeof(SizeofExpression, SIZEOF_EXPRESSION)
        Cast(CastExpression, CAST_EXPRESSION)
        Compound(CompoundLiteral, COMPOUND_LITERAL)
        Binary(BinaryExpression, BINARY_EXPRESSION)
        Conditional(ConditionalExpression, CONDITIONAL_EXPRESSION)
        Assign(AssignExpression, ASSIGN_EXPRESSION)
        List(InitializerList, INITIALIZER_LIST)
        Designated(DesignatedInitializer, DESIGNATED_INITIALIZER)
        Statements(StatementExpression, STATEMENT_EXPRESSION)
        Builtin(BuiltinExpression, BUILTIN_EXPRESSION)
        Generic(GenericSelection, GENERIC_SELECTION)
        LabelAddress(LabelAddress, LABEL_ADDRESS)
        Missing(MissingExpression, MISSING_EXPRESSION)
    }
}

/// The operator of an expression, the keyword of a statement, or the text of a name or literal.
#[inline]
pub fn head<'t>(node: impl AstNode<'t>) -> Option<Token<'t>> {
    node.syntax().tokens().next()
}

#[inline]
pub fn head_kind<'t>(node: impl AstNode<'t>) -> Option<SyntaxKind> {
    head(node).map(Token::kind)
}

/// The [`head`] and the first two operands of an expression, in one pass over its elements.
#[inline]
pub fn operation<'t>(node: impl AstNode<'t>) -> (Option<Token<'t>>, [Option<Expression<'t>>; 2]) {
    let (mut operator, mut operands) = (None, [None; 2]);
    for element in node.syntax().elements() {
        match element {
            Element::Token(token) if operator.is_none() && token.is_read() => {
                operator = Some(token)
            }
            Element::Token(_) => {}
            Element::Node(node) if operands[0].is_none() => operands[0] = Expression::cast(node),
            Element::Node(node) if operands[1].is_none() => operands[1] = Expression::cast(node),
            Element::Node(_) => {}
        }
    }
    (operator, operands)
}

impl<'t> Declarator<'t> {
    pub fn inner(self) -> Option<Declarator<'t>> {
        self.syntax().children().find_map(Declarator::cast)
    }

    /// This declarator and those inside it, ending with the name if there is one.
    pub fn layers(self) -> impl Iterator<Item = Declarator<'t>> {
        std::iter::successors(Some(self), |declarator| declarator.inner())
    }

    pub fn name(self) -> Option<Name<'t>> {
        Name::cast(self.layers().last()?.syntax())
    }
}

impl<'t> Attribute<'t> {
    /// Its name and the tokens of its arguments, without a prefix such as `gnu::`.
    pub fn words(self) -> impl Iterator<Item = Token<'t>> {
        let has_prefix = self.0.tokens().nth(1).is_some_and(|token| token.kind() == COLON);
        self.0.tokens().skip(if has_prefix { 3 } else { 0 })
    }
}

impl Parameter<'_> {
    /// The `void` of `f(void)`.
    pub fn is_bare_void(self) -> bool {
        let is_void = |it: Specifiers<'_>| it.0.tokens().map(Token::kind).eq([VOID_KW]);
        self.declarator().is_none() && self.specifiers().is_some_and(is_void)
    }
}

impl<'t> Expression<'t> {
    pub fn without_parentheses(mut self) -> Expression<'t> {
        while let Expression::Paren(paren) = self
            && let Some(inner) = paren.inner()
        {
            self = inner;
        }
        self
    }
}
