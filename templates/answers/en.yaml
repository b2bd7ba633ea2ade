# English: the wording of answers in prose and in JSON. docs/templates.md explains the format.
quoted: '“{{ text }}”'
numbered_document: 'Document {{ number }}'
titled_document: '*{{ title }}* (Document {{ number }})'
comma: '{{ first }}, {{ second }}'
and: '{{ first }} and {{ second }}'
