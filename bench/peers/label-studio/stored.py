"""Prints the tasks that each account gave the answer for, from Label Studio's database. Usage: DATABASE ANSWER"""

import json
import sqlite3
import sys

QUERY = """
SELECT account.email, annotation.task_id
FROM task_completion annotation JOIN htx_user account ON account.id = annotation.completed_by_id
WHERE json_extract(annotation.result, '$[0].value.choices[0]') = ?
"""

database, answer = sys.argv[1:]
tasks: dict[str, list[str]] = {}
for email, task in sqlite3.connect(database, timeout=10).execute(QUERY, (answer,)):
    tasks.setdefault(email, []).append(str(task))
print(json.dumps(tasks))
