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
  - "!**/node_modules/better-sqlite3/{build,deps,src}/**"
  # The driver for a Node without N-API 10, which Electron never loads.
  - "!**/node_modules/@photostructure/**"
# A native module cannot be loaded from the archive.
asarUnpack:
  - "**/node_modules/better-sqlite3/**"
  - addons/**
  - fixtures/bob/**
  - fixtures/village/**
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
linux:
  target: AppImage
  category: Development
