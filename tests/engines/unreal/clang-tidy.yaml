# Swappable parameters are the helpers' common interface: thumbnail(id, progress, completed).
Checks: >
  bugprone-*, cert-*, clang-analyzer-*, misc-*, performance-*, portability-*,
  -bugprone-easily-swappable-parameters, -misc-non-private-member-variables-in-classes, -misc-no-recursion
WarningsAsErrors: "*"
HeaderFilterRegex: "plugin/"
