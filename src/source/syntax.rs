//! The brackets and the statements of a file, as far as its tokens show them.
//!
//! This is no parser. Where it reads a file wrongly, an edit of that file fails to build or to pass, and
//! is never shown.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;

use super::code::{code, preprocessed};
use super::lexer::Family::{self, C, Go, Java, JavaScript, Kotlin, Python, Rust};
use super::lexer::{Kind, Token};

/// Statements that are nested deeper than this are not told apart.
const MOST_DEPTH: usize = 64;

/// The words of any of the languages that steer a program, and so are no value, type or variable.
const FLOW_WORDS: &str = "and as assert break case catch continue default define delete do elif else \
    except finally from goto if import in include is lambda loop match namespace new not of or package \
    pass raise return sizeof switch throw throws try until use using when while with yield";
/// The words that introduce a name, or say what type it has.
const DECLARING_WORDS: &str = "__attribute__ auto bool boolean byte char class const def double enum \
    final float fn for fun func function global int let long mut private public short signed static \
    struct type typedef union unsigned val var void";

/// Names that have a fixed meaning, and are no numbers.
const NO_NUMBERS: &str =
    "true false True False None null NULL nullptr cin cout endl stdin stdout self this _";

pub struct Syntax<'a> {
    pub text: &'a str,
    pub family: Family,
    pub code: Vec<Token<'a>>,
    /// In the order in which they begin, so each comes before those within it.
    pub statements: Vec<Statement>,
    /// For each bracket the one that matches it, and for any other token itself.
    partners: Vec<usize>,
    /// For each token, the innermost statement that has it.
    owners: Vec<usize>,
    /// The names that are somewhere indexed, called or asked for a member.
    compounds: HashSet<&'a str>,
}

/// A statement, a definition or a line of the preprocessor.
pub struct Statement {
    pub tokens: Range<usize>,
    parent: Option<usize>,
    children: Vec<usize>,
    /// It is the body of a loop or a branch, with no braces around it.
    pub is_bare: bool,
}

impl Statement {
    /// Whether it has no other statement within it.
    pub fn is_simple(&self) -> bool {
        self.children.is_empty()
    }
}

pub fn is_keyword(word: &str) -> bool {
    static ALL: LazyLock<HashSet<&str>> =
        LazyLock::new(|| FLOW_WORDS.split(' ').chain(DECLARING_WORDS.split(' ')).collect());
    ALL.contains(word)
}

pub fn is_flow_word(word: &str) -> bool {
    is_among(word, FLOW_WORDS)
}

/// Whether a program cannot give `word` a meaning of its own.
pub fn has_fixed_meaning(word: &str) -> bool {
    is_keyword(word) || is_among(word, NO_NUMBERS)
}

/// Whether `word` is one of `words`, which have a space between each two.
pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

impl<'a> Syntax<'a> {
    pub fn of(text: &'a str, family: Family) -> Self {
        let code = preprocessed(code(text, family));
        let all = 0..code.len();
        let mut partners = Vec::from_iter(all.clone());
        let mut open = Vec::new();
        for (at, token) in code.iter().enumerate() {
            match token.text {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" if let Some(opener) = open.pop() => partners.swap(opener, at),
                _ => {}
            }
        }
        let owners = vec![0; code.len()];
        let used =
            code.iter().tuple_windows().filter(|(_, next)| is_among(next.text, "[ ( . :: ->"));
        let compounds = used.map(|(name, _)| name.text).collect();
        let mut syntax =
            Self { text, family, code, statements: Vec::new(), partners, owners, compounds };
        syntax.read_block(all, None, false);
        for (index, statement) in syntax.statements.iter().enumerate() {
            syntax.owners[statement.tokens.clone()].fill(index);
        }
        syntax
    }

    /// The text of a token, or nothing if there is none at that index.
    pub fn word(&self, at: usize) -> &'a str {
        self.code.get(at).map_or("", |token| token.text)
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.word(at.wrapping_sub(1))
    }

    pub fn after(&self, at: usize) -> &'a str {
        self.word(at + 1)
    }

    pub fn is(&self, at: usize, kind: Kind) -> bool {
        self.code.get(at).is_some_and(|token| token.kind == kind)
    }

    /// Whether the token is a name that the program or a library has chosen.
    pub fn is_identifier(&self, at: usize) -> bool {
        self.is(at, Kind::Name) && !is_keyword(self.word(at))
    }

    /// Whether the token is a variable that may well be a number.
    pub fn is_plain_variable(&self, at: usize) -> bool {
        self.is_identifier(at)
            && !self.compounds.contains(self.word(at))
            && !is_among(self.word(at), NO_NUMBERS)
    }

    /// Whether a value ends just before this token, so that a `-` here would subtract.
    pub fn follows_value(&self, at: usize) -> bool {
        let last = at.wrapping_sub(1);
        self.is_identifier(last)
            || self.is(last, Kind::Number)
            || self.is(last, Kind::String)
            || matches!(self.word(last), ")" | "]")
    }

    /// Whether this token is all of a loop's condition, as in `while (1)`.
    pub fn is_whole_condition(&self, at: usize) -> bool {
        matches!(
            (self.word(at.wrapping_sub(2)), self.before(at), self.after(at)),
            ("while", "(", ")") | (_, "while", ":")
        )
    }

    pub fn partner(&self, at: usize) -> usize {
        self.partners.get(at).copied().unwrap_or(at)
    }

    /// Those of `tokens` that are not within a pair of brackets there, and the brackets that open.
    pub fn outermost(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&at: &usize| Some(self.partner(at).max(at) + 1);
        std::iter::successors(Some(tokens.start), next).take_while(move |&at| at < tokens.end)
    }

    /// The bytes that some tokens cover, with what lies between them.
    pub fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        self.code[tokens.start].span().start..self.code[tokens.end - 1].span().end
    }

    pub fn text_of(&self, tokens: &Range<usize>) -> &'a str {
        &self.text[self.span(tokens)]
    }

    pub fn tokens_of(&self, statement: &Statement) -> &[Token<'a>] {
        &self.code[statement.tokens.clone()]
    }

    /// A statement's tokens up to the first statement within it.
    pub fn head(&self, statement: &Statement) -> &[Token<'a>] {
        let body = self.children(statement).next().map(|first| first.tokens.start);
        &self.code[statement.tokens.start..body.unwrap_or(statement.tokens.end)]
    }

    pub fn first_word(&self, statement: &Statement) -> &'a str {
        self.word(statement.tokens.start)
    }

    pub fn owner(&self, at: usize) -> &Statement {
        &self.statements[self.owners[at]]
    }

    pub fn parent(&self, statement: &Statement) -> Option<&Statement> {
        Some(&self.statements[statement.parent?])
    }

    /// The statements around one, from the innermost.
    pub fn ancestors(&self, statement: &Statement) -> impl Iterator<Item = &Statement> {
        std::iter::successors(self.parent(statement), |it| self.parent(it))
    }

    pub fn children<'s>(
        &'s self,
        statement: &'s Statement,
    ) -> impl DoubleEndedIterator<Item = &'s Statement> {
        statement.children.iter().map(|&index| &self.statements[index])
    }

    /// The statement that comes straight before one in the same block.
    pub fn previous(&self, statement: &Statement) -> Option<&Statement> {
        let last = self.owner(statement.tokens.start.checked_sub(1)?);
        let mut around = [last].into_iter().chain(self.ancestors(last));
        around.find(|it| it.parent == statement.parent && !it.is_bare)
    }

    pub fn is_loop(&self, statement: &Statement) -> bool {
        is_among(self.first_word(statement), "for while do loop repeat")
    }

    pub fn is_branch(&self, statement: &Statement) -> bool {
        is_among(self.first_word(statement), "if elif else")
    }

    /// Whether it introduces a name, which later statements may need.
    pub fn is_declaration(&self, statement: &Statement) -> bool {
        let first = statement.tokens.start;
        let is_typed = matches!(self.family, C | Java)
            && self.is_identifier(first)
            && (self.is_identifier(first + 1)
                || is_among(self.after(first), "< *")
                || self.after(first) == "[" && self.word(first + 2) == "]"
                || self.after(first) == "::" && !is_among(self.word(first + 3), "( << >> ."));
        let has_short_form =
            self.outermost(statement.tokens.clone()).any(|at| self.word(at) == ":=");
        let is_declaring =
            is_among(self.word(first), DECLARING_WORDS) || is_typed || has_short_form;
        is_declaring && !self.is_loop(statement) && !self.is_branch(statement)
    }

    /// Whether this token is a name at the place where it is introduced.
    pub fn is_declared_at(&self, at: usize) -> bool {
        let owner = self.owner(at);
        let is_listed = is_among(self.before(at), ", > >> * & ]")
            && self.is_declaration(owner)
            && self.outermost(owner.tokens.clone()).any(|it| it == at);
        let follows_type = at > owner.tokens.start
            && (is_among(self.before(at), DECLARING_WORDS) || self.is_identifier(at - 1));
        self.is_identifier(at) && (is_listed || follows_type || self.after(at) == ":=")
    }

    fn read_block(&mut self, tokens: Range<usize>, parent: Option<usize>, is_bare: bool) {
        let mut at = tokens.start;
        while at < tokens.end {
            at = self.read_statement(at..tokens.end, parent, is_bare);
        }
    }

    /// Reads the statement that `tokens` begin with, and returns where it ends.
    fn read_statement(
        &mut self,
        tokens: Range<usize>,
        parent: Option<usize>,
        is_bare: bool,
    ) -> usize {
        let index = self.statements.len();
        let statement = Statement { tokens: tokens.clone(), parent, children: Vec::new(), is_bare };
        let is_too_deep = self.ancestors(&statement).nth(MOST_DEPTH).is_some();
        self.statements.push(statement);
        parent.inspect(|&parent| self.statements[parent].children.push(index));
        let end = match self.family {
            _ if is_too_deep => tokens.end,
            _ if self.is(tokens.start, Kind::Directive) => self.end_of_line(tokens.clone()),
            Python => self.read_indented(tokens.clone(), index),
            _ => self.read_braced(tokens.clone(), index),
        };
        self.statements[index].tokens.end = end.min(tokens.end);
        end.min(tokens.end)
    }

    fn end_of_line(&self, tokens: Range<usize>) -> usize {
        (tokens.start + 1..tokens.end).find(|&at| self.code[at].starts_line).unwrap_or(tokens.end)
    }

    fn read_indented(&mut self, tokens: Range<usize>, index: usize) -> usize {
        let line = tokens.start..self.end_of_line(tokens.clone());
        let find = |mark| self.outermost(line.clone()).find(|&at| self.word(at) == mark);
        let openers = "if elif else for while def class try except finally with";
        let Some(colon) = find(":").filter(|_| is_among(self.word(line.start), openers)) else {
            return find(";").map_or(line.end, |at| at + 1);
        };
        let column = self.code[line.start].column;
        let is_outside = |&at: &usize| self.code[at].starts_line && self.code[at].column <= column;
        let end = (line.end..tokens.end).find(is_outside).unwrap_or(tokens.end);
        self.read_block(colon + 1..end, Some(index), colon + 1 < line.end);
        end
    }

    fn read_braced(&mut self, Range { start, end }: Range<usize>, index: usize) -> usize {
        let first = self.word(start);
        if is_among(first, "if for while")
            && self.after(start) == "("
            && !matches!(self.family, Go | Rust)
        {
            let at = self.read_body(self.partner(start + 1) + 1..end, index);
            let has_else = first == "if" && self.word(at) == "else";
            return if has_else { self.read_body(at + 1..end, index) } else { at };
        }
        // The head of Go's loops and branches has semicolons, and no brackets around them.
        let is_head = self.family == Go && is_among(first, "if for switch");
        let is_label = is_among(first, "case default public private protected");
        let mut open = 0usize;
        let mut at = start;
        while at < end {
            match self.word(at) {
                ";" if open == 0 && !is_head => return at + 1,
                ":" if is_label && (first == "case" || at == start + 1) => return at + 1,
                "(" | "[" => open += 1,
                ")" | "]" => open = open.saturating_sub(1),
                "{" if self.opens_block(at) => {
                    at = self.read_body(at..end, index) - 1;
                    let goes_on =
                        is_among(self.after(at), "; , . else catch finally") || first == "do";
                    if open == 0 && !goes_on {
                        return at + 1;
                    }
                }
                "{" => at = self.partner(at),
                _ => {}
            }
            at += 1;
            if open == 0 && self.line_break_ends_statement(at) {
                break;
            }
        }
        at
    }

    /// Reads a block in braces, or else one statement.
    fn read_body(&mut self, tokens: Range<usize>, parent: usize) -> usize {
        if tokens.is_empty() {
            tokens.end
        } else if self.word(tokens.start) == "{" {
            let closer = self.partner(tokens.start).min(tokens.end - 1);
            self.read_block(tokens.start + 1..closer, Some(parent), false);
            closer + 1
        } else {
            self.read_statement(tokens, Some(parent), true)
        }
    }

    /// Whether a brace opens a block of statements, and not a list of values.
    fn opens_block(&self, at: usize) -> bool {
        match (self.family, self.before(at)) {
            (_, ")" | "else" | "try") | (Kotlin, _) => true,
            (C | Java, _) => {
                is_among(self.before(self.partner(at)), "; }") && self.after(at) != "{"
            }
            (Go, _) => self.code.get(at + 1).is_some_and(|next| next.starts_line),
            (_, before) => !is_among(before, "= , ( [ : ? return"),
        }
    }

    fn line_break_ends_statement(&self, at: usize) -> bool {
        matches!(self.family, Go | Kotlin | JavaScript)
            && self.code.get(at).is_some_and(|next| next.starts_line)
            && (!self.is(at - 1, Kind::Operator) || is_among(self.before(at), ") ] } ++ -- !! > *"))
            && !is_among(self.word(at), ". ?. && || ? : + { else")
    }
}
