# French, model-written. forms/en.yaml explains the groups.
chat_opening: 'J''ai quelques documents à parcourir avec vous, et je poserai mes questions au fur et à mesure. Répondez d''après leur texte.'
more_documents: 'Voici d''autres documents.'
more_text: 'Voici la suite.'
more_revisions: 'J''ai trouvé d''autres révisions.'
once_more: 'Avec celles-ci, je repose la même question.'
going_back: 'Revenons à ce que j''ai envoyé plus tôt.'
next_question: 'Question suivante.'
in_text_heading: ['Questions sur le texte ci-dessus', '## Questions et réponses']
in_text_question: ['Q :', '**Question {{ number }}.**']
in_text_answer: ['R :', '**Réponse {{ number }}.**']
sources_heading: 'Sources :'
no_sources: 'aucune'
cite_first: 'Avant votre réponse, écrivez "Sources :" et listez les passages sur lesquels elle repose, un par ligne, sous la forme [numéro du document] "courte citation exacte". S''il n''y en a pas, écrivez "Sources : aucune".'
cite_last: 'Terminez par "Sources :" et les passages sur lesquels repose votre réponse, un par ligne, sous la forme [numéro du document] "courte citation exacte". S''il n''y en a pas, écrivez "Sources : aucune".'
follow_keys: 'Des lignes de la forme {"clé": "valeur"} sont dispersées dans le texte ci-dessus et n''en font pas partie. Partez de la clé {{ key }}. Chaque valeur est la clé suivante, jusqu''à ce que l''une soit une question. Répondez à cette question.'
