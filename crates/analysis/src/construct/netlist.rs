//! Formulas as a list of gates, in which equal gates are shared and constants are folded away.

use std::ops::Not;

use rustc_hash::FxHashMap;

/// The number of a value that a circuit carries: the constant 1, an input, or a result of a gate.
pub type Signal = usize;

/// A signal or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    pub signal: Signal,
    pub is_negated: bool,
}

impl Literal {
    pub const ONE: Self = Self::of(0);

    const fn of(signal: Signal) -> Self {
        Self {
            signal,
            is_negated: false,
        }
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self {
            is_negated: !self.is_negated,
            ..self
        }
    }
}

/// Two streams that cross and destroy each other. One carries an operand, and the other the negation of the other
/// operand, so what is left of one stream is the operands' AND, and what is left of the other is their NOR.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub operands: [Literal; 2],
    pub and: Signal,
    pub nor: Signal,
}

impl Gate {
    /// The result that a stream carries on from the gate, if it brought an operand or that operand's negation.
    pub fn result_along(&self, is_negated: bool) -> Signal {
        if is_negated { self.nor } else { self.and }
    }
}

#[derive(Debug)]
pub struct Netlist {
    pub inputs: Vec<(String, Signal)>,
    /// Each gate comes after the gates whose results it uses.
    pub gates: Vec<Gate>,
    pub outputs: Vec<(String, Literal)>,
    signals: usize,
    /// The AND of each pair of literals that a gate already gives. The lower literal is first.
    products: FxHashMap<[Literal; 2], Signal>,
}

impl Netlist {
    pub fn new() -> Self {
        Self {
            inputs: Vec::new(),
            gates: Vec::new(),
            outputs: Vec::new(),
            signals: 1,
            products: FxHashMap::default(),
        }
    }

    fn new_signal(&mut self) -> Signal {
        self.signals += 1;
        self.signals - 1
    }

    pub fn add_input(&mut self, name: &str) -> Literal {
        let signal = self.new_signal();
        self.inputs.push((name.to_owned(), signal));
        Literal::of(signal)
    }

    pub fn and(&mut self, a: Literal, b: Literal) -> Literal {
        let operands @ [low, high] = [a.min(b), a.max(b)];
        if low == Literal::ONE || low == high {
            return high;
        } else if low == !Literal::ONE || low == !high {
            return !Literal::ONE;
        }
        if !self.products.contains_key(&operands) {
            let [and, nor] = [self.new_signal(), self.new_signal()];
            self.gates.push(Gate { operands, and, nor });
            self.products
                .extend([(operands, and), ([!low, !high], nor)]);
        }
        Literal::of(self.products[&operands])
    }

    pub fn or(&mut self, a: Literal, b: Literal) -> Literal {
        !self.and(!a, !b)
    }

    /// XOR is true when neither the AND nor the NOR is, and one gate gives both of those.
    pub fn xor(&mut self, a: Literal, b: Literal) -> Literal {
        let [and, nor] = [self.and(a, b), self.and(!a, !b)];
        self.and(!and, !nor)
    }

    /// Drops the gates that no output depends on, and returns how many gates and outputs use each signal.
    pub fn prune(&mut self) -> Vec<usize> {
        let mut uses = vec![0; self.signals];
        for (_, literal) in &self.outputs {
            uses[literal.signal] += 1;
        }
        for gate in self.gates.iter().rev() {
            let is_used = uses[gate.and] + uses[gate.nor] > 0;
            for operand in gate.operands {
                uses[operand.signal] += usize::from(is_used);
            }
        }
        (self.gates).retain(|gate| uses[gate.and] + uses[gate.nor] > 0);
        uses
    }
}
