appId: org.hatchery.studio
productName: Hatchery
directories:
  output: release
icon: src-main/hosts/icon.png
# The page is one bundle, with the prover's worker inside it. Production dependencies are added by the builder.
files:
  - dist/**
  - fixtures/bob/**
  - "!**/node_modules/better-sqlite3/{deps,src}/**"
  - "!**/node_modules/better-sqlite3/build/{deps,Release/obj,Release/obj.target}/**"
  - "!**/test_extension.node"
# A native module cannot be loaded from the archive, and must be built for Electron's ABI.
asarUnpack:
  - "**/node_modules/better-sqlite3/**"
  - fixtures/bob/**
npmRebuild: true
publish: null
win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
mac:
  target: dmg
  category: public.app-category.developer-tools
  # Signed ad hoc: enough to start on Apple silicon, with Gatekeeper's warning.
  identity: "-"
  hardenedRuntime: false
linux:
  target: AppImage
  category: Development
