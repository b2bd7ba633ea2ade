# The wording of `clauses` in French. en.yaml explains the groups.
ask_defined_term:
  - 'Que signifie « {{ term }} » dans « {{ title }} », et quels autres termes définis cette définition emploie-t-elle ?'
  - 'Je relis « {{ title }} ». Comment le terme « {{ term }} » y est-il défini, et quels autres termes définis figurent dans la définition ?'
ask_follow_1:
  - 'Dans « {{ title }} », la clause « {{ heading }} » renvoie à une autre section.'
  - 'Je lis la clause « {{ heading }} » de « {{ title }} », et elle me renvoie à une autre section.'
ask_follow_2:
  - 'Dans « {{ title }} », la clause « {{ heading }} » renvoie à une deuxième section, qui renvoie à une troisième. C’est la troisième qui m’intéresse.'
  - 'La clause « {{ heading }} » de « {{ title }} » me renvoie à une autre section, qui me renvoie ailleurs à son tour. J’ai besoin de la section d’arrivée.'
ask_follow_3:
  - 'Dans « {{ title }} », partez de la clause « {{ heading }} » et suivez trois renvois successifs jusqu’à la section où ils mènent.'
  - 'La clause « {{ heading }} » de « {{ title }} » renvoie à une deuxième section, celle-ci à une troisième, et celle-là à une quatrième. J’ai besoin de la quatrième.'
want_heading:
  - 'De quelle section s’agit-il, et quel est son intitulé ?'
  - 'Pouvez-vous me donner son numéro et son intitulé ?'
want_period:
  - 'Quel délai cette section fixe-t-elle ?'
  - 'Quelle est la durée qui y est indiquée ?'
want_amount:
  - 'Quelle somme cette section fixe-t-elle ?'
  - 'Quel est le montant qui y est indiqué ?'
want_percentage:
  - 'Quel pourcentage cette section fixe-t-elle ?'
  - 'Quel est le pourcentage qui y est indiqué ?'
ask_impact:
  - 'Nous modifions la clause « {{ heading }} » de « {{ title }} ». Quelles autres sections y renvoient ?'
  - 'Si nous supprimons la clause « {{ heading }} » de « {{ title }} », dans quelles autres sections faudra-t-il corriger des renvois ?'
ask_wider_impact:
  - 'Nous modifions la clause « {{ heading }} » de « {{ title }} ». Quelles autres sections y renvoient, directement ou par l’intermédiaire d’une autre section ?'
  - 'Je veux mesurer les effets d’une modification de la clause « {{ heading }} » de « {{ title }} ». Quelles autres sections la citent, et lesquelles citent l’une de celles-ci ?'
ask_impact_by_title:
  - 'Nous récrivons une partie de « {{ title }} » : {{ section }}. Quelles autres sections y renvoient par son intitulé ?'
  - 'Dans « {{ title }} », {{ section }} va changer d’intitulé. Quelles autres sections citent l’intitulé actuel ?'
ask_values:
  - 'Relevez tous les délais, montants et pourcentages de cette partie de « {{ title }} » : {{ section }}. Précisez où figure chacun.'
  - 'Je résume « {{ title }} ». Quels délais, montants et pourcentages figurent sous {{ section }}, et à quel endroit ?'
ask_broken:
  - 'Vérifiez les renvois de « {{ title }} ». Certains visent-ils une section qui n’existe pas ?'
  - 'Je corrige « {{ title }} ». Quels numéros de section y sont cités sans figurer dans le document ?'

rule_terms: 'Comptez aussi les noms abrégés des parties ou du document.'
rule_impact: 'Seuls les renvois par numéro m’intéressent, avec la section exacte où figure chacun. Une plage vaut pour chaque section qu’elle couvre.'
rule_impact_by_title: 'Donnez le numéro exact de chaque section.'
rule_broken: 'Ignorez les renvois à des lois ou à d’autres documents, ainsi que les lettres entre parenthèses.'
rule_values: 'Laissez de côté les dates et les durées sans nombre (comme mensuel). Donnez-moi du JSON : une liste avec le numéro exact de la section ("section"), la valeur telle qu’elle est écrite ("value") et une citation ("quote").'
give_terms: 'En réponse, donnez ces autres termes, séparés par des points-virgules.'
give_sections: 'Donnez les numéros de section demandés, séparés par des points-virgules, ou « {{ nothing }} ».'
give_heading: 'En réponse, donnez seulement l’intitulé.'

section_name: 'Section {{ number }}'
note_term_defines: 'C’est la définition de « {{ term }} ».'
note_term_uses: 'Donc « {{ term }} », qui figure dans cette définition, est un terme défini.'
note_section_refers: '{{ section }} renvoie à {{ other }}.'
note_section_states: '{{ section }} indique {{ other }}.'
note_section_lacks: '{{ section }} cite {{ other }}, qui n’existe pas.'
note_no_definition: 'Le document ne définit ni n’emploie ce terme.'
note_no_follow: 'Cette section ne fixe aucun délai.'
note_no_impact: 'Aucune autre section ne la cite par son numéro.'
note_no_broken: 'Toutes les sections internes que le document cite existent.'

section_of: '{{ text }}, {{ section }}'
with_remark: '{{ text }} ({{ remark }})'
prose_definition:
  - 'La définition de {{ subject }} figure dans {{ source }} : {{ quote }}'
  - 'Selon {{ source }}, {{ subject }} a le sens suivant : {{ quote }}'
prose_uses:
  - 'Elle repose sur les termes définis {{ terms }}.'
  - 'Les autres termes définis qu’elle contient sont {{ terms }}.'
prose_uses_one:
  - 'Elle repose sur un autre terme défini : {{ terms }}.'
  - 'Le seul autre terme défini qu’elle contient est {{ terms }}.'
prose_heading:
  - 'Dans {{ source }}, le renvoi mène à {{ section }}, sous l’intitulé {{ answer }}.'
  - 'Son intitulé est {{ answer }} ({{ section }} de {{ source }}).'
prose_value:
  - 'Le renvoi mène à {{ section }} de {{ source }}, qui indique {{ answer }}.'
  - 'Il s’agit de {{ answer }} ({{ section }} de {{ source }}).'
prose_impact:
  - 'Voici les sections qui renvoient à cette clause ({{ section }} de {{ source }}) :'
  - 'Pour cette clause ({{ section }} de {{ source }}), il faut vérifier les sections suivantes :'
prose_wider_impact: 'Voici les sections qui renvoient à cette clause ({{ section }} de {{ source }}), directement ou par l’intermédiaire d’une autre :'
prose_impact_one: 'Une seule autre section renvoie à cette clause ({{ section }} de {{ source }}).'
prose_impact_by_title: 'Dans {{ source }}, {{ section }} a pour intitulé {{ subject }}. Cet intitulé est cité ici :'
prose_terms:
  - 'Voici ce qui figure dans {{ source }}, {{ section }} :'
  - 'J’ai relevé ceci dans {{ source }}, {{ section }} :'
prose_broken:
  - 'Ces renvois de {{ source }} sont erronés :'
  - 'Voici ce qu’il faut corriger dans {{ source }} :'
prose_broken_one: 'Un renvoi de {{ source }} est erroné.'
prose_refers:
  - '{{ section }} renvoie à {{ other }} : {{ quote }}'
  - '{{ section }} cite {{ other }} : {{ quote }}'
prose_states: '{{ section }} indique : {{ quote }}'
prose_opens: '{{ section }} commence ainsi : {{ quote }}'
prose_lacks: '{{ other }} manque dans le document, alors que {{ section }} y renvoie : {{ quote }}'
prose_no_definition: '{{ source }} ne définit pas {{ subject }} et n’emploie pas ce terme.'
prose_no_follow: 'Le renvoi mène à {{ section }} de {{ source }}, qui ne fixe aucun délai.'
prose_no_impact: 'Aucune autre section ne cite cette clause ({{ section }} de {{ source }}) par son numéro.'
prose_no_broken: 'Toutes les sections internes que cite {{ source }} existent.'
prose_only_a_part: 'Seule une partie de ce document figure ici : vérifiez aussi le reste.'
