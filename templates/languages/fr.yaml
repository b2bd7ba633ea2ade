# French. The text is model-written, and no native speaker has reviewed it. docs/languages.md explains the keys.
locale:
  answer_label: Réponse
  not_stated: non précisé
  none: aucun
  months: [janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre]
  weekdays: [lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche]
  date_format: '{day} {month} {year}'
  thousands_separator: ' '
  articles: [le, la, les, un, une, des, du]

reading:
  recognised_by: ' (?:le|les|des|du|et(?! al\b)|est|une|dans|pour|qui|je|vous|pas) '
  function_words: >-
    a afin ainsi alors après au aucun aucune aussi autre autres aux avaient avait avant avec avoir beaucoup bien car ce
    ceci cela celle celles celui cependant certaines certains ces cet cette ceux chaque chez comme comment contre dans
    de depuis dernier dernière des deux donc dont du durant dès déjà elle elles en encore enfin ensuite entre est et eux
    faire fut ici il ils jamais je la laquelle le lequel les leur leurs lors lorsque lui là ma mais malgré me mes moi
    moins mon même mêmes ne ni non nos notre nous on ont ou oui où par parce parfois parmi pas pendant peu plupart plus
    plusieurs pour pourquoi pourtant premier première puis puisque quand que quel quelle quelques qui quoi rien sa sans
    se selon ses si son sont sous souvent sur tandis tel telle tels toujours tous tout toute toutefois toutes trois très
    tu un une vers voici voilà vos votre vous y à étaient était été être euh ben ouais mme mlle dr monsieur madame
  vague_openers: >-
    il elle ils elles son sa ses leur leurs ce cet cette ces ceci cela celui-ci celle-ci ceux-ci celles-ci tel telle là
    ici mais et cependant pourtant toutefois ainsi aussi alors puis donc
  not_a_subject: '(?:ais|ois|iens|ains|ands)$|^(?:Nord|Sud|Est|Ouest|Terre|Dieu|État|États|Gouvernement|Église|Roi|Président|Union|Empire|République)$'

header: '[Document {{ number }}] {{ title }}'
dated_header: '[Document {{ number }}] {{ title }} ({{ date }})'
end: '[Fin des documents]'
quote: 'Document {{ number }} : « {{ text }} »'
question_heading: 'Question {{ number }} :'
closing: 'Terminez par une ligne « Réponse: <votre réponse> ».'
closing_lines: 'Placez votre réponse à la fin, sous une ligne indiquant « Réponse: ».'
closing_numbered: 'Terminez par une réponse à chaque question, chacune sur une nouvelle ligne commençant par son étiquette : « Réponse 1: », « Réponse 2: », etc.'
closing_worked: 'Auparavant, citez les passages sur lesquels vous vous appuyez et raisonnez étape par étape.'

intro:
  - 'Lisez les documents ci-dessous. Ce qui vous est demandé à leur sujet figure à la fin.'
  - 'Voici une série de documents numérotés. N’utilisez que ce qu’ils disent.'
  - 'J’ai collé ici quelques documents et j’ai besoin de réponses tirées de leur texte.'
  - 'Parcourez ces documents, puis répondez en vous fondant uniquement sur eux.'
  - 'Voici quelques documents de ma collection. Merci de les lire avant de répondre.'

# How to answer.
give_number: 'Donnez le numéro figurant dans l’en-tête du document.'
give_numbers: 'Donnez les numéros figurant dans les en-têtes des documents, séparés par des points-virgules, ou « {{ nothing }} ».'
give_count: 'Donnez le nombre en chiffres.'
give_words: 'Ne donnez que les mots manquants.'
give_sentence: 'Citez le texte mot pour mot.'
give_in_order: 'Séparez les éléments par des points-virgules.'
give_speaker: 'Donnez le nom de la personne tel qu’il figure dans la transcription.'
give_speakers: 'Donnez chaque nom une seule fois, tel qu’il figure dans la transcription, en les séparant par des points-virgules.'
give_lines: 'Citez chacune mot pour mot, sur une ligne distincte commençant par "- ".'
give_letters: 'Donnez une lettre par lacune, dans l’ordre des lacunes, en les séparant par des points-virgules.'
give_bullets: 'Recopiez chaque phrase en entier et mot pour mot, dans une puce qui commence par "- " et se termine par le numéro du document entre crochets. Omettez les titres et n’ajoutez rien aux puces.'
give_summary: 'Répondez uniquement par le résumé, dans la langue de ce document.'
rule_exact: 'Seuls comptent ces mots exacts, avec la même orthographe et la même casse.'
rule_parts: 'Les documents de même titre sont des parties consécutives d’une même transcription. Un mot compte quelle que soit sa casse, mais uniquement sous cette forme exacte.'
rule_revisions: 'La date d’un en-tête est celle de la version concernée. Ignorez les différences de liens, d’espacement, de ponctuation et de numérotation.'

# quote
ask_blank:
  - 'L’un des documents contient cette phrase : « {{ text }} » Que faut-il mettre dans le blanc ?'
  - 'Complétez cette phrase telle qu’elle figure dans les documents : « {{ text }} » Qu’a-t-on omis ?'
  - 'J’ai recopié cette phrase, mais il en manque un morceau : « {{ text }} » Que dit l’original à cet endroit ?'
  - 'Retrouvez cette phrase et remplissez le blanc : « {{ text }} » Quels mots y ont leur place ?'
ask_source:
  - 'Quel document contient cette phrase ? « {{ text }} »'
  - 'Je dois citer cette phrase : « {{ text }} » De quel document est-elle tirée ?'
  - 'D’où provient la phrase suivante ? « {{ text }} »'
ask_following:
  - 'Comptez les occurrences de « {{ term }} » depuis le début du premier document. Quelle phrase vient juste après celle qui contient l’occurrence numéro {{ number }} ?'
  - 'En lisant tous les documents dans l’ordre, trouvez l’occurrence numéro {{ number }} de « {{ term }} ». Quelle est la phrase qui suit celle où elle se trouve ?'
  - 'Allez à la mention numéro {{ number }} de « {{ term }} », en comptant depuis le début à travers les documents. Que dit la phrase suivante ?'
ask_chain:
  - 'Trouvez le nom qui remplit le blanc de cette phrase : « {{ text }} » Un seul autre document emploie ce nom. Rendez-vous-y.'
  - 'Il manque un nom dans cette phrase : « {{ text }} » Rétablissez-le, puis passez au seul autre document où ce nom apparaît.'
  - 'Déterminez quel nom a sa place dans cette phrase : « {{ text }} » Trouvez ensuite l’unique autre document qui contient le même nom.'
hop: 'Là, prenez le nom qui vient juste après « {{ text }} » et allez au seul autre document qui l’emploie.'
chain_end: 'À quel document aboutissez-vous ?'
note_blank: 'Le blanc correspond à « {{ term }} ».'
note_use: 'C’est l’occurrence {{ number }}.'
note_leads: 'Ce document contient aussi « {{ term }} ».'

# mentions
ask_which:
  - 'Quels documents mentionnent « {{ term }} » ?'
  - 'Énumérez tous les documents où apparaît « {{ term }} ».'
  - 'Je cherche toutes les mentions de « {{ term }} ». Quels documents en contiennent une ?'
  - 'Dans lesquels de ces documents rencontre-t-on « {{ term }} » ?'
ask_both:
  - 'Quels documents mentionnent à la fois « {{ term }} » et « {{ other }} » ?'
  - 'Énumérez les documents où apparaissent à la fois « {{ term }} » et « {{ other }} ».'
  - 'Lesquels de ces documents citent aussi bien « {{ term }} » que « {{ other }} » ?'
ask_without:
  - 'Quels documents mentionnent « {{ term }} » mais pas « {{ other }} » ?'
  - 'Énumérez les documents qui contiennent « {{ term }} » et n’emploient jamais « {{ other }} ».'
  - 'En écartant ceux qui mentionnent « {{ other }} », quels documents mentionnent « {{ term }} » ?'
ask_count:
  - 'Combien de documents mentionnent « {{ term }} » ?'
  - 'Comptez les documents où « {{ term }} » apparaît au moins une fois.'
  - 'Dans combien de documents différents rencontre-t-on « {{ term }} » ?'
ask_earliest:
  - 'D’après les dates des en-têtes, quel est le document le plus ancien qui mentionne « {{ term }} » ?'
  - 'Parmi les documents qui mentionnent « {{ term }} », lequel porte la date la plus ancienne dans son en-tête ?'
ask_latest:
  - 'D’après les dates des en-têtes, quel est le document le plus récent qui mentionne « {{ term }} » ?'
  - 'Parmi les documents qui mentionnent « {{ term }} », lequel porte la date la plus récente dans son en-tête ?'
ask_order:
  - 'Classez ces termes dans l’ordre de leur première apparition, en lisant les documents depuis le début : {{ terms }}.'
  - 'En lisant du premier document au dernier, dans quel ordre rencontre-t-on pour la première fois les termes suivants ? {{ terms }}.'
  - 'Triez les termes suivants selon l’endroit de leur première mention, du début à la fin du texte : {{ terms }}.'
note_mentions: 'Il mentionne « {{ term }} ».'
note_first_mention: 'C’est la première mention de « {{ term }} ».'
note_dated: 'Sa date est {{ date }}.'
note_no_other: 'Aucun autre document ne mentionne « {{ term }} ».'
note_absent: 'Aucun document ne mentionne « {{ term }} ».'

# digest
ask_facts:
  - 'Rassemblez ce que les documents affirment sur « {{ term }} » en citant chaque phrase où ce nom figure.'
  - 'Composez une note sur « {{ term }} » faite de toutes les phrases où ce nom figure, citées en entier.'
  - 'Que disent les documents sur « {{ term }} » ? Citez chaque phrase où ce nom figure.'
ask_lead:
  - 'Le résumé introductif du document « {{ title }} » a été supprimé. Rédigez-le à partir du reste de ce document, en {{ number }} mots environ.'
  - 'Rédigez un résumé d’environ {{ number }} mots pour le document intitulé « {{ title }} ».'
  - 'En {{ number }} mots environ, rédigez l’introduction qui manque au document « {{ title }} ».'

# speakers
ask_first_speaker:
  - 'Dans la transcription « {{ title }} », telle qu’elle est présentée, qui dit « {{ term }} » en premier ?'
  - 'Qui emploie en premier le mot « {{ term }} » dans la partie présentée de la transcription « {{ title }} » ?'
ask_last_speaker:
  - 'Dans la transcription « {{ title }} », telle qu’elle est présentée, qui dit « {{ term }} » en dernier ?'
  - 'Qui emploie en dernier le mot « {{ term }} » dans la partie présentée de la transcription « {{ title }} » ?'
ask_top_speaker:
  - 'Dans la transcription « {{ title }} », telle qu’elle est présentée, qui dit « {{ term }} » dans le plus grand nombre de tours de parole ?'
  - 'Qui a le plus de tours de parole contenant le mot « {{ term }} » dans la partie présentée de la transcription « {{ title }} » ?'
ask_all_speakers:
  - 'Dans la transcription « {{ title }} », telle qu’elle est présentée, qui dit « {{ term }} » ? Nommez toutes ces personnes, dans l’ordre où elles le disent pour la première fois.'
  - 'Énumérez toutes les personnes qui emploient le mot « {{ term }} » dans la partie présentée de la transcription « {{ title }} », dans l’ordre de leur premier emploi.'
ask_next_speaker:
  - 'Dans la transcription « {{ title }} », quelqu’un dit : « {{ text }} » Après ce tour de parole, quelle est la première personne à prononcer huit mots ou plus en un seul tour ?'
  - 'Trouvez cette remarque dans la transcription « {{ title }} » : « {{ text }} » De qui est le premier tour de parole ultérieur qui compte au moins huit mots ?'
ask_last_turn:
  - 'Dans la transcription « {{ title }} », telle qu’elle est présentée, que dit « {{ speaker }} » dans son dernier tour de parole contenant le mot « {{ term }} » ? Donnez le tour entier, sans le nom qui l’introduit.'
  - 'Parmi les tours de parole de « {{ speaker }} » dans la partie présentée de la transcription « {{ title }} », prenez le dernier qui contient le mot « {{ term }} ». Quel est son texte complet, sans le nom qui l’introduit ?'
note_says: '{{ speaker }} dit « {{ term }} ».'
note_next: 'Le premier tour de parole de huit mots ou plus après la remarque est celui de {{ speaker }}.'

# versions
ask_first_revision:
  - 'Parmi les versions présentées sous le titre « {{ title }} », quelle est la plus ancienne qui contient exactement cette phrase ? « {{ text }} »'
  - 'Cette phrase figure dans certaines des versions intitulées « {{ title }} » : « {{ text }} » Parmi les versions présentées, quelle est la plus ancienne qui la contient mot pour mot ?'
ask_last_revision:
  - 'Parmi les versions présentées sous le titre « {{ title }} », quelle est la plus récente qui contient exactement cette phrase ? « {{ text }} »'
  - 'Cette phrase figure dans certaines des versions intitulées « {{ title }} » : « {{ text }} » Parmi les versions présentées, quelle est la plus récente qui la contient mot pour mot ?'
ask_in_force:
  - 'Parmi les versions présentées sous le titre « {{ title }} », prenez celle en vigueur le {{ date }}. Comment complète-t-elle cette phrase ? « {{ text }} »'
  - 'D’après les versions présentées sous le titre « {{ title }} », quelle formulation remplissait ce blanc le {{ date }} ? « {{ text }} »'
ask_changed:
  - 'Parmi les versions présentées sous le titre « {{ title }} », lesquelles ont modifié le libellé de la section « {{ heading }} » ? Comparez chacune à celle qui la précède par la date.'
  - 'Classez par date les versions présentées sous le titre « {{ title }} ». Dans lesquelles la section « {{ heading }} » est-elle formulée autrement que dans la version immédiatement antérieure ?'
ask_added:
  - 'Parmi les versions présentées sous le titre « {{ title }} », comparez la section « {{ heading }} » dans celles du {{ date }} et du {{ other }}. Quelles phrases de la plus récente sont nouvelles ou reformulées ?'
  - 'Parmi les versions présentées sous le titre « {{ title }} », quelles phrases de la section « {{ heading }} » figurent dans celle du {{ other }} sans figurer, mot pour mot, dans la même section de celle du {{ date }} ?'
ask_removed:
  - 'Parmi les versions présentées sous le titre « {{ title }} », comparez la section « {{ heading }} » dans celles du {{ date }} et du {{ other }}. Quelles phrases de la plus ancienne ont été supprimées ou reformulées ?'
  - 'Parmi les versions présentées sous le titre « {{ title }} », quelles phrases de la section « {{ heading }} » figurent dans celle du {{ date }} et ne figurent plus, mot pour mot, dans la même section de celle du {{ other }} ?'
ask_majority:
  - "Les copies de « {{ title }} » divergent par endroits. Que porte la majorité d’entre elles dans chacun de ces blancs ?\n{{ text }}\nRépondez dans l’ordre des blancs."
  - "Rétablissez ces passages de « {{ title }} » d’après la majorité de ses copies :\n{{ text }}\nDonnez, dans l’ordre, le mot ou le nombre de chaque blanc."
ask_differences:
  - 'Comparez la copie {{ number }} de « {{ title }} » aux autres copies. Quels mots et quels nombres porte-t-elle là où la plupart des copies portent autre chose ?'
  - 'Où la copie {{ number }} de « {{ title }} » s’écarte-t-elle de la majorité des copies ? Énumérez les mots et les nombres qu’elle porte à ces endroits.'
copy_title: '{{ title }}, copie {{ number }}'
note_wording: 'Dans la version du {{ date }}, la formulation est « {{ text }} ».'
note_in_force: 'La version en vigueur le {{ date }} est celle du {{ other }}.'
note_compare: 'Comparez la section dans la version du {{ date }}.'
note_copy: 'Cette copie porte « {{ term }} ».'

# reconstruction
ask_passages:
  - "Des passages ont été retirés des documents, laissant des lacunes numérotées. Choisissez celui qui va dans chacune de ces lacunes.\n{{ text }}\nUn seul convient à chaque lacune."
  - "Dans chacune de ces lacunes des documents, il manque un morceau de texte. Laquelle des options désignées par une lettre s’y trouvait ?\n{{ text }}\nLes autres options viennent d’ailleurs."
  - "Remettez en place le texte manquant. Pour chaque lacune ci-dessous, choisissez l’option qui figurait dans l’original.\n{{ text }}\nLisez ce qui entoure chaque lacune avant de choisir."
ask_headings:
  - "Des intertitres ont été retirés des documents, laissant des lacunes numérotées. Choisissez celui qui va dans chacune de ces lacunes.\n{{ text }}\nUn seul convient à chaque lacune."
  - "Dans chacune de ces lacunes des documents, il manque le titre du texte qui suit. Laquelle des options désignées par une lettre s’y trouvait ?\n{{ text }}\nLes autres options viennent d’ailleurs."
gap: '[Lacune {{ number }}]'
note_gap: 'L’option {{ letter }} convient ici : « {{ text }} »'

# table_qa
where_equal: '« {{ column }} » vaut « {{ term }} »'
where_at_least: '« {{ column }} » vaut au moins {{ bound }}'
where_at_most: '« {{ column }} » vaut au plus {{ bound }}'
where_from: '« {{ column }} » est une date postérieure ou égale au {{ bound }}'
where_until: '« {{ column }} » est une date antérieure ou égale au {{ bound }}'
where_both: '{{ text }} et {{ other }}'
ask_cell:
  - 'Dans le tableau « {{ title }} », trouvez la ligne où {{ text }}. Quelle est sa valeur de « {{ column }} » ?'
  - 'Le tableau « {{ title }} » compte une seule ligne où {{ text }}. Que contient cette ligne dans la colonne « {{ column }} » ?'
  - 'J’ai besoin de la valeur de « {{ column }} » dans la ligne de « {{ title }} » pour laquelle {{ text }}. Merci de la rechercher.'
ask_matching_rows:
  - 'Dans le tableau « {{ title }} », prenez les lignes où {{ text }}. Quelles valeurs de « {{ column }} » ont-elles ?'
  - 'Énumérez toutes les valeurs de « {{ column }} » du tableau « {{ title }} » dans les lignes où {{ text }}. N’en omettez aucune.'
  - 'Filtrez le tableau « {{ title }} » pour ne garder que les lignes où {{ text }}. Que reste-t-il dans la colonne « {{ column }} » ?'
ask_row_count:
  - 'Dans le tableau « {{ title }} », prenez les lignes où {{ text }}. Combien y en a-t-il ?'
  - 'Comptez les lignes du tableau « {{ title }} » où {{ text }}. Quel est leur nombre ?'
  - 'Filtrez le tableau « {{ title }} » pour ne garder que les lignes où {{ text }}. Combien de lignes reste-t-il ?'
ask_sum:
  - 'Dans le tableau « {{ title }} », prenez les lignes où {{ text }}. Quel est le total de leurs valeurs de « {{ column }} » ?'
  - 'Additionnez les valeurs de « {{ column }} » sur les lignes du tableau « {{ title }} » où {{ text }}. Quelle est la somme ?'
ask_mean:
  - 'Dans le tableau « {{ title }} », prenez les lignes où {{ text }}. Quelle est la moyenne de leurs valeurs de « {{ column }} » ?'
  - 'Calculez la moyenne de « {{ column }} » sur les lignes du tableau « {{ title }} » où {{ text }}. Quel est le résultat ?'
ask_largest_group:
  - 'Dans le tableau « {{ title }} », prenez les lignes où {{ text }}. Quelle valeur de « {{ column }} » figure dans le plus grand nombre d’entre elles ?'
  - 'Regroupez par « {{ column }} » les lignes du tableau « {{ title }} » où {{ text }}. Quel groupe compte le plus de lignes ?'
ask_largest_total:
  - 'Dans le tableau « {{ title }} », prenez les lignes où {{ text }}. Parmi elles, quelle valeur de « {{ column }} » a le total de « {{ other }} » le plus élevé ?'
  - 'Regroupez par « {{ column }} » les lignes du tableau « {{ title }} » où {{ text }}. Dans quel groupe la somme de « {{ other }} » est-elle la plus grande ?'
ask_highest_rows:
  - 'Dans le tableau « {{ title }} », prenez les lignes où {{ text }}. Quelle est la valeur de « {{ column }} » pour chacune des {{ number }} d’entre elles qui ont les valeurs de « {{ other }} » les plus élevées, en commençant par la plus élevée ?'
  - 'Triez par « {{ other }} », dans l’ordre décroissant, les lignes du tableau « {{ title }} » où {{ text }}. Énumérez les valeurs de « {{ column }} » des {{ number }} premières lignes, dans cet ordre.'
ask_latest_rows:
  - 'Dans le tableau « {{ title }} », prenez les lignes où {{ text }}. Quelle est la valeur de « {{ column }} » pour chacune des {{ number }} d’entre elles qui ont les dates les plus tardives dans « {{ other }} », en commençant par la plus tardive ?'
  - 'Triez par « {{ other }} », de la date la plus tardive à la plus ancienne, les lignes du tableau « {{ title }} » où {{ text }}. Énumérez les valeurs de « {{ column }} » des {{ number }} premières lignes, dans cet ordre.'
ask_joined_values:
  - 'Dans le tableau « {{ title }} », prenez les lignes où {{ text }}. Quelles valeurs de « {{ column }} » figurent dans les lignes du tableau « {{ other }} » qui leur correspondent sur la clé ({{ terms }}) ?'
  - 'Faites la jointure du tableau « {{ other }} » et du tableau « {{ title }} » sur la clé ({{ terms }}). Gardez les paires dont la ligne du second tableau est une ligne où {{ text }}. Énumérez toutes les valeurs de « {{ column }} » que le premier tableau a dans ces paires.'
ask_joined_count:
  - 'Dans le tableau « {{ title }} », prenez les lignes où {{ text }}. Combien de lignes du tableau « {{ other }} » correspondent à l’une d’elles sur la clé ({{ terms }}) ?'
  - 'Faites la jointure du tableau « {{ other }} » et du tableau « {{ title }} » sur la clé ({{ terms }}). Gardez les paires dont la ligne du second tableau est une ligne où {{ text }}. Combien y a-t-il de paires ?'
give_value: 'Donnez la valeur telle qu’elle y est écrite.'
give_values: 'Donnez chaque valeur une seule fois, telle qu’elle y est écrite, en les séparant par des points-virgules.'
give_total: 'Donnez le nombre exact, avec un point avant les éventuelles décimales.'
give_mean: 'Arrondissez à deux décimales et faites-les précéder d’un point.'
rule_table: 'Les documents de même titre sont des parties d’un même tableau. Une cellule vide ou sans valeur (null) ne remplit aucune condition et est exclue des sommes, des moyennes et des listes.'
note_running_count: 'Cela fait {{ number }}.'
note_running_total: 'Le total est pour l’instant de {{ number }}.'
note_mean: '{{ other }} divisé par {{ number }} donne {{ term }}, à deux décimales.'
note_by_group: 'Par groupe : {{ terms }}.'
note_ranked: 'Dans l’ordre : {{ terms }}.'
note_no_row: 'Aucune autre ligne ne remplit les conditions.'

# code_qa
ask_definition:
  - 'Quel fichier définit la fonction ou méthode `{{ term }}` ?'
  - 'Je dois modifier la fonction ou méthode `{{ term }}`. Quel fichier contient sa définition ?'
  - 'Où la fonction ou méthode `{{ term }}` est-elle définie ?'
ask_callers:
  - 'Parmi les fonctions et méthodes présentées, lesquelles appellent `{{ term }}` ?'
  - 'Énumérez toutes les fonctions ou méthodes présentes ici dont le corps contient un appel à `{{ term }}`.'
ask_callers_of_callers:
  - 'Trouvez les fonctions et méthodes qui appellent `{{ term }}`. Parmi les fonctions et méthodes présentées, lesquelles appellent l’une de celles-là ?'
  - 'En remontant de deux niveaux dans le graphe d’appels depuis `{{ term }}`, quelles fonctions et méthodes présentes ici appellent une fonction ou méthode qui l’appelle à son tour ?'
ask_importers:
  - 'Quels fichiers importent `{{ term }}` ?'
  - 'Énumérez tous les fichiers dont une importation nomme `{{ term }}`.'
ask_default:
  - 'Quelle est la valeur par défaut du paramètre `{{ other }}` de `{{ term }}` ?'
  - 'Si j’appelle `{{ term }}` en omettant `{{ other }}`, quelle valeur ce paramètre prend-il ?'
ask_docstrings:
  - "Les commentaires de documentation ont été retirés du code. Quelle fonction ou méthode chacun des suivants décrivait-il ?\n{{ text }}\nChacun se rapporte à une fonction ou méthode différente."
  - "La documentation est à remettre en place. Chacun des textes suivants a été écrit pour l’une des fonctions ou méthodes présentées.\n{{ text }}\nÀ quelle fonction ou méthode chaque texte correspond-il ?"
give_functions: 'Donnez chaque nom une seule fois, sans sa classe, en les séparant par des points-virgules.'
give_function_each: 'Donnez un nom par texte, dans l’ordre des textes, en les séparant par des points-virgules.'
rule_calls: 'Comptez un appel partout où le nom est écrit comme ce qui est appelé, seul ou sur un objet ou un module quelconque, mais pas dans un commentaire ni dans une chaîne de caractères.'
rule_imports: 'Un fichier compte si ce nom est la dernière partie d’un élément qu’il importe, même sous un alias. Les utilisations, les commentaires et les chaînes de caractères ne comptent pas.'
note_defines: 'Ce code définit `{{ term }}`.'
note_calls: '`{{ other }}` appelle `{{ term }}`.'
note_imports: 'Ce code importe `{{ term }}`.'
note_default: '`{{ other }}` vaut `{{ term }}` par défaut.'
note_documented: 'Le texte {{ number }} décrit `{{ term }}`.'

# classification
labelled_title: 'Exemples étiquetés'
unlabelled_title: 'Éléments non étiquetés'
ask_label:
  - 'D’après les exemples étiquetés, quelle étiquette revient à cet élément ? « {{ text }} » Choisissez-en une parmi celles qu’ils emploient.'
  - 'Voici un nouvel élément : « {{ text }} » Quelle étiquette recevrait-il d’après les exemples ?'
  - 'Classez ce qui suit à la manière des exemples : « {{ text }} » Quelle est son étiquette ?'
ask_label_count:
  - 'Si les éléments non étiquetés étaient étiquetés comme les exemples, combien d’entre eux recevraient l’étiquette {{ term }} ?'
  - 'Déduisez des exemples ce que signifie l’étiquette {{ term }}. Combien d’éléments non étiquetés en relèvent ?'
ask_commonest_label:
  - 'Si les éléments non étiquetés étaient étiquetés comme les exemples, laquelle de ces étiquettes serait la plus fréquente parmi eux : {{ terms }} ?'
  - 'Déduisez des exemples ce que signifient ces étiquettes : {{ terms }}. Laquelle convient au plus grand nombre d’éléments non étiquetés ?'
give_label: 'Ne donnez que l’étiquette.'
rule_labels: 'Chaque ligne est un élément, et l’étiquette d’un exemple suit son « => ».'
note_label: 'Cet élément relève de l’étiquette {{ term }}.'
note_like: 'Le nouvel élément ressemble à ces exemples.'

# tool_log
ask_last_result:
  - 'Dans l’exécution « {{ title }} », quelle est la dernière valeur qu’un outil a renvoyée pour le champ `{{ term }}` avant que l’appel {{ number }} ne soit effectué ?'
  - 'Prenez l’exécution « {{ title }} » jusqu’à l’appel {{ number }}, en excluant cet appel et son résultat. Dans les résultats des outils jusque-là, quelle était la dernière valeur du champ `{{ term }}` ?'
ask_returning_call:
  - 'Dans l’exécution « {{ title }} », telle qu’elle est présentée, quel est le premier appel dont le résultat contient la valeur `{{ term }}` ?'
  - 'Je cherche l’origine de la valeur `{{ term }}` dans la partie présentée de l’exécution « {{ title }} ». Quel appel a été le premier à la renvoyer ?'
ask_calls_made:
  - 'Quels outils sont appelés dans la partie présentée de l’exécution « {{ title }} » ? Énumérez tous les appels dans l’ordre, répétitions comprises.'
  - 'Écrivez la suite des appels d’outils de l’exécution « {{ title }} », telle qu’elle est présentée. Nommez l’outil une fois par appel.'
ask_arguments:
  - 'Dans l’exécution « {{ title }} », telle qu’elle est présentée, quelle valeur chaque appel à `{{ other }}` passe-t-il pour `{{ term }}` ? Énumérez-les dans l’ordre, répétitions comprises.'
  - 'Parcourez les appels à `{{ other }}` dans la partie présentée de l’exécution « {{ title }} ». Que vaut l’argument `{{ term }}` de chacun, du premier appel au dernier ?'
ask_all_arguments:
  - 'Sur l’ensemble des exécutions présentées, quelles valeurs sont passées pour `{{ term }}` dans les appels à `{{ other }}` ?'
  - 'Relevez l’argument `{{ term }}` de chaque appel à `{{ other }}`, dans toutes les exécutions présentées. Quelles valeurs rencontre-t-on ?'
give_call: 'Donnez le numéro de l’appel.'
rule_runs: 'Les documents de même titre sont des parties consécutives d’une même exécution.'
note_field: '`{{ term }}` vaut `{{ other }}`.'
note_result_of: 'C’est le résultat de l’appel {{ number }}.'
