//! The statements of a function. None leaves it early, so all of them can be reached.

use super::{Generator, LOCALS};

impl Generator<'_> {
    /// A statement of the function's own block.
    pub(super) fn outer_statement(&mut self) {
        let nests = self.options.nesting > 0 && self.rng.u8(..100) < 30;
        let levels = if nests { self.rng.u8(1..=self.options.nesting) } else { 0 };
        self.statement(1, levels);
    }

    /// Exactly `levels` of `if` and `while` deep. Only one branch goes on, so the size is linear.
    fn statement(&mut self, depth: usize, levels: u8) {
        let Some(inner_levels) = levels.checked_sub(1) else { return self.assignment(depth) };
        let keyword = self.pick(&["if", "if", "while"]);
        let condition = self.condition();
        self.write(depth, &format!("{keyword} ({condition}) {{"));
        self.block(depth + 1, inner_levels);
        if keyword == "while" {
            // Each condition reads `data`, so the loop is not plainly endless.
            self.write(depth + 1, "data[0] = data[0] - 1;");
        } else if self.rng.u8(..100) < 40 {
            self.write(depth, "} else {");
            self.block(depth + 1, 0);
        }
        self.write(depth, "}");
    }

    fn block(&mut self, depth: usize, levels: u8) {
        let outer_locals = self.locals.len();
        if self.rng.u8(..100) < 30 {
            // It may shadow an outer local.
            let local = self.pick(&LOCALS);
            self.write(depth, &format!("int {local};"));
            self.write(depth, &format!("{local} = data[0];"));
            self.write(depth, &format!("data[1] = {local};"));
            self.locals.push(local);
        }
        if self.rng.bool() {
            self.assignment(depth);
        }
        self.statement(depth, levels);
        self.locals.truncate(outer_locals);
    }

    fn assignment(&mut self, depth: usize) {
        let place = if self.rng.u8(..100) < 20 { self.element() } else { self.local() };
        let value = self.expression(0);
        self.write(depth, &format!("{place} = {value};"));
    }
}
