# German. answers/en.yaml explains the groups.
quoted: '„{{ text }}“'
numbered_document: 'Dokument {{ number }}'
titled_document: '*{{ title }}* (Dokument {{ number }})'
comma: '{{ first }}, {{ second }}'
and: '{{ first }} und {{ second }}'
