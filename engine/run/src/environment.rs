//! The variables that programs get. All others stay with the user: they may change what a program
//! prints, or be nobody else's business.

use std::env;
use std::ffi::OsString;
use std::path::Path;

pub type Variables = Vec<(OsString, OsString)>;

/// What compilers and runtimes need to find their own files.
const TOOLCHAINS: &str = "PATH HOME LD_LIBRARY_PATH JAVA_HOME CONDA_PREFIX GOROOT \
    RUSTUP_HOME RUSTUP_TOOLCHAIN CARGO_HOME PYENV_ROOT PYENV_VERSION ASDF_DATA_DIR VOLTA_HOME \
    CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH GCC_EXEC_PREFIX CLASSPATH \
    DOTNET_ROOT SDKROOT DEVELOPER_DIR SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE APPDATA \
    LOCALAPPDATA PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) INCLUDE LIB";

/// Cargo alone gets these too, by the start of their names, to download crates.
const NETWORK: [&str; 7] = [
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "ALL_PROXY",
    "NO_PROXY",
    "SSL_CERT_",
    "CARGO_HTTP_",
    "CARGO_NET_",
];

/// For a program or a compiler. It keeps its temporary files in `folder`, and speaks English in UTF-8.
pub fn fixed(folder: &Path) -> Variables {
    let kept = TOOLCHAINS.split(' ').filter_map(|name| Some((name.into(), env::var_os(name)?)));
    let locale = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
    let set = [("LC_ALL", locale), ("PYTHONUTF8", "1"), ("ONLINE_JUDGE", "1")]
        .map(|(name, value)| (name.into(), value.into()));
    kept.chain(set)
        .chain(["TMPDIR", "TEMP", "TMP"].map(|name| (name.into(), folder.into())))
        .collect()
}

pub fn network() -> Variables {
    let is_wanted = |name: &str| {
        NETWORK.iter().any(|start| name.starts_with(start))
            || (name.starts_with("CARGO_REGISTRIES_") && name.ends_with("_INDEX"))
    };
    env::vars_os().filter(|(name, _)| is_wanted(&name.to_string_lossy().to_uppercase())).collect()
}
