//! Notices, without timing anything, when the kernel stops being vectorised.
//!
//! The kernel is compiled once for each instruction set, inside a function that enables that set.
//! A helper that is not inlined there loses the set. Everything still compiles and passes its
//! tests, but each vector operation becomes a call. So this looks for two things in the machine
//! code: full-width logic in every stage, and no vector operation that is a function of its own.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::workspace;

/// The widest registers of SSE4.2, AVX2 and AVX-512.
const REGISTERS: [&str; 3] = ["%xmm", "%ymm", "%zmm"];

/// The stages of a round, as a profile names them.
const STAGES: [&str; 7] =
    ["transpose_in", "load", "sweep", "fill_lines", "choose", "store", "transpose_out"];

/// Fewer than the shortest stage has, and more than copying or clearing would.
const LOGIC_INSTRUCTIONS: usize = 16;

pub(crate) fn run() -> Result<()> {
    if !cfg!(target_arch = "x86_64") {
        println!("Skipped: this check reads x86-64 machine code only");
        return Ok(());
    }
    let sh = workspace::shell()?;
    cmd!(sh, "cargo build --release --package ninefold-simd").quiet().run()?;
    let library = workspace::target().join("release/libninefold_simd.rlib");
    let disassemble = cmd!(sh, "objdump --disassemble --demangle --no-show-raw-insn {library}");
    check(&disassemble.ignore_stderr().read()?)
}

fn check(disassembly: &str) -> Result<()> {
    let functions: Vec<Function> = disassembly.split("\n\n").filter_map(Function::parse).collect();
    let strays: Vec<&str> =
        functions.iter().map(|function| function.name).filter(|name| is_operation(name)).collect();
    ensure!(strays.is_empty(), "a helper lacks #[inline(always)], so it calls {strays:#?}");

    for stage in STAGES {
        let path = format!(">::{stage}::");
        let copies = functions.iter().filter(|function| {
            function.name.contains("ninefold_simd::wide") && function.name.contains(&path)
        });
        for register in REGISTERS {
            let logic = copies.clone().map(|copy| copy.logic_on(register)).max().unwrap_or(0);
            println!("{stage}: {logic} logic instructions on {register}");
            ensure!(logic >= LOGIC_INSTRUCTIONS, "{stage} is not vectorised on {register}");
        }
    }
    Ok(())
}

/// Whether this is an intrinsic, or a wrapper of one, rather than detection, dispatch or the
/// destructor of a type that names an instruction set.
fn is_operation(name: &str) -> bool {
    let is_plumbing = name.contains("vectorize") || name.contains("drop_in_place");
    let is_wrapper = name.contains("fearless_simd::generated") && !is_plumbing;
    is_wrapper || (name.contains("core_arch::") && name.contains("::_mm"))
}

struct Function<'a> {
    name: &'a str,
    code: &'a str,
}

impl Function<'_> {
    /// Reads `ADDRESS <NAME>:` and the lines under it.
    fn parse(text: &str) -> Option<Function<'_>> {
        let (heading, code) = text.split_once(">:\n")?;
        Some(Function { name: heading.split_once('<')?.1, code })
    }

    fn logic_on(&self, register: &str) -> usize {
        let is_logic = |line: &str| {
            let mnemonic = line.split_whitespace().nth(1).unwrap_or_default();
            ["and", "or", "ternlog"].iter().any(|operation| mnemonic.contains(operation))
        };
        self.code.lines().filter(|line| line.contains(register) && is_logic(line)).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn function(name: &str, instruction: &str) -> String {
        format!(
            "0010 <{name}>:\n{}\n",
            format!("  10:\t{instruction}\n").repeat(LOGIC_INSTRUCTIONS)
        )
    }

    fn vectorised() -> String {
        let copy = |stage, wide| {
            let name = format!("ninefold_simd::wide::Kernel<S>::{stage}::entry");
            function(&name, &format!("vpand {wide}0,{wide}1"))
        };
        STAGES.map(|stage| REGISTERS.map(|wide| copy(stage, wide)).concat()).concat()
    }

    #[test]
    fn narrow_or_scalar_code_is_noticed() {
        assert!(check(&vectorised()).is_ok());
        assert!(check(&vectorised().replace("%ymm", "%xmm")).is_err());
        assert!(check(&vectorised().replace("::sweep::", "::other::")).is_err());
        assert!(check(&vectorised().replace("vpand", "vmovdqa")).is_err());
    }

    #[test]
    fn an_operation_that_became_a_call_is_noticed() {
        let stray =
            function("<fearless_simd::generated::avx2::Avx2>::or_u64x4", "vorps %ymm0,%ymm1");
        assert!(check(&(vectorised() + &stray)).is_err());
        let drop = function("drop_in_place<Lanes<fearless_simd::generated::avx2::Avx2>>", "ret");
        assert!(check(&(vectorised() + &drop)).is_ok());
    }
}
