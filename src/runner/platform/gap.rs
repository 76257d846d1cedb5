//! What a system cannot forbid a program.

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum ConfinementGap {
    NoLandlock,
    /// The kernel's Landlock has no rules for TCP.
    #[cfg(target_os = "linux")]
    OldLandlock,
}
