codes:
  - code: NeverMatches
    area: custom
    severity: warning
    summary: Its example does not match.
    fix: Correct one of them.
    rules: [{from: [kernel], match: one thing, examples: [another]}]
