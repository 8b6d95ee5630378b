# How migrations lose data. Each pattern meets a file without its comments, and ignores letter case.
# NAME is a name, quoted or not, and TABLE, COLUMN and TO are names that are captured. ARGS is what opens a call's arguments.
# ENDS is what follows a table in SQL, and not in a sentence.

dropsTable:
  - '\bdrop\s+(?:table|schema|database)\s+(?:if\s+exists\s+)?TABLES'
  - '\b(?:drop_(?:join_)?table|dropTable(?:s|IfExists)?|Delete\.Table|Schema::drop(?:IfExists)?|DeleteModel|drop(?:_if_exists)?[ (]table)ARGS(?:(?:name|table_name)\s*[:=]\s*|tableName="|&|Table::drop\(\)\s*\.table\()?TABLE'
  - '\bdropTable:\s+(?:\w+:.*\n\s*){0,3}?tableName: TABLE'
  - '\.(?:dropCollection|deleteCollection)ARGSTABLE'
  - '\bcollection\(TABLE\)\.drop\('
dropsColumn:
  - '\bdrop\s+column\s+(?:if\s+exists\s+)?COLUMN'
  - '\balter\s+table\s+(?:if\s+exists\s+)?NAME\s+drop\s+(?!(?:column|constraint|index|key|foreign|primary|check|partition|trigger)\b)COLUMN'
  - '\b(?:remove_columns?|remove_reference|remove_belongs_to|drop_column|removeColumn|dropColumns?)ARGS&?TABLE(?:\{\})?\s*,\s*\[?COLUMN'
  - '\bRemoveField\(\s*(?:model_name\s*=\s*)?TABLE\s*,\s*(?:name\s*=\s*)?COLUMN'
  - '\bDropColumn\(\s*name:\s*COLUMN,(?:\s*schema:\s*NAME,)?\s*table:\s*TABLE'
  - '\bDelete\.Column\(COLUMN\)\s*\.FromTable\(TABLE'
  - '\bdropColumn:\s+(?:\w+:.*\n\s*){0,3}?columnName: COLUMN'
  - '<dropColumn\s[^>]{0,200}?columnName=COLUMN'
  - '(?:(?<=->|\.)drop_?(?:Columns?|ConstrainedForeignId)|\bt\.remove|^[ \t]*(?:remove(?:_if_exists)?|drop_column)(?=[ (]:))ARGS\[?\s*COLUMN'
deletesRows:
  - '\bdelete\s+from\s+(?:only\s+)?TABLEENDS'
  - '(?<![\w.]|\bor |\bon |before |after |grant |, )truncate\s+(?:table\s+)?(?:only\s+)?TABLEENDS'
  - '\bTABLE\.(?:objects|where|unscoped|query)\b(?:[^\n]|(?<=[(,])\n|\n(?=\s*[.)])){0,400}?\.(?:delete\(\)|(?:delete|destroy)_all\b)'
  - '\b(?!DB)TABLE::(?:query|where\w*)\([^;]{0,300}?->(?:force)?delete\('
  - '(?:\.Delete\(&|\bexecute\(\s*(?:sa\.)?delete\()TABLE'
  - '\bexecute\(\s*TABLE\.delete\(\)'
  - '\bTABLE\.(?:(?:delete|destroy)_all|deleteMany)\b'
  - '^[ \t]*TABLE\.(?:delete\((?:using=\w+)?\)|destroy!?)$'
  - '\b(?:DB::table|knex)\(TABLE\)[^;]{0,300}?(?:->|\.)(?:delete|del|truncate)\('
  - '\b(?:bulkDelete|deleteFrom|DeleteData)ARGS(?:table:\s*)?TABLE'

# What shows that a dropped thing was scaffolding, or lives on.
createsTable:
  - '\bcreate\s+(?:(?:temp|temporary|unlogged|virtual)\s+)?table\s+(?:if\s+not\s+exists\s+)?TABLE'
  - '\b(?:create_table|createTable|Schema::create|CreateModel)ARGS(?:name\s*[:=]\s*)?TABLE'
addsColumn:
  - '\badd\s+column\s+(?:if\s+not\s+exists\s+)?COLUMN'
  - '\b(?:add_column|addColumn)ARGSTABLE\s*,\s*(?:sa\.Column\(\s*)?COLUMN'
  - '\bAddField\(\s*model_name\s*=\s*TABLE\s*,\s*name\s*=\s*COLUMN'
renames:
  - '\balter\s+table\s+(?:if\s+exists\s+)?TABLE\s+rename\s+to\s+TO'
  - '\brename\s+(?:table|column)\s+TABLE\s+to\s+TO'
  - '\b(?:rename_table|renameTable|Schema::rename)ARGSTABLE\s*,\s*TO'
  - '\b(?:rename_column|renameColumn)ARGS(?:NAME\s*,\s*)?TABLE\s*,\s*TO'
fills:
  - '\binsert\s+(?:or\s+\w+\s+)?into\s+TABLE[^;]{0,3000}?\bselect\b'

# Lines that open the way down, which ends with its block, or else at a line that opens the way up.
downBlocks:
  - '\b(?:def|function|func|fn|void|async)\s+(?:self\.)?(?:\w*_(?=downgrade)|_)?(?:down|backwards?|reverse|rollback|revert|undo)(?!load)'
  - '^\s*(?:export const |exports\.|public |- )?(?:down|rollback)\s*[:=(]'
  - '\.down\s*(?:do\b|\{)|\b(?:reverse_sql|state_operations)\s*=|<rollback>'
downMarks:
  - '^\s*--\s*(?:\+goose down|\+migrate down|migrate:down|!downs|//@undo|down(?: migration)?\s*$)'
upMarks:
  - '^\s*--\s*(?:\+goose up|\+migrate up|migrate:up|!ups|up(?: migration)?\s*$)'
