appId: org.hatchery.studio
productName: Hatchery
directories:
  output: release
icon: src-main/hosts/icon.png
# The page is one bundle, with the prover's worker inside it. Production dependencies are added by the builder.
files:
  - dist/**
  - addons/**
  - fixtures/bob/**
  - fixtures/village/**
  - fixtures/night-train/**
  - "!**/node_modules/better-sqlite3/{build,deps,src}/**"
  # The driver for a Node without N-API 10, which Electron never loads.
  - "!**/node_modules/@photostructure/**"
# A native module cannot be loaded from the archive.
asarUnpack:
  - "**/node_modules/better-sqlite3/**"
  # These hold codec-parser, whose licence (LGPL) requires that users can read its notice and replace it.
  - "**/node_modules/{codec-parser,@audio/decode-flac,@audio/decode-opus}/**"
  - dist/*/licenses*.txt
  - addons/**
  - fixtures/bob/**
  - fixtures/village/**
  - fixtures/night-train/**
# SQLite's N-API binaries fit every Electron as they come, so no compiler is needed.
npmRebuild: false
publish: null
win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.developer-tools
  # Signed ad hoc: enough to start on Apple silicon, with Gatekeeper's warning.
  identity: "-"
  hardenedRuntime: false
# The static runtime. The default one needs libfuse2, which Ubuntu 24.04 does not install.
toolsets:
  appimage: "1.0.3"
linux:
  target: AppImage
  category: Development
