ignore:
  - {rule: dangling-role-ref, object: RoleBinding/tools/other, reason: long gone} # want warning stale-ignore "matches no finding"
