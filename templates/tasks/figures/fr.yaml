# French. The text is model-written, and no native speaker has reviewed it. docs/figures.md explains the keys.
table_words:
  thousands: 'en milliers|(?<!\d )(?<!\d)k€'
  millions: 'en millions|(?<!\d )(?<!\d)m€'
  billions: 'en milliards'
  period: 'exercice|clos|au|le|d(?=[''’])'
  change: 'variation'
  not_a_year: 'trimestre|semestre|prévisions?'
  lead_in: 'suit|suivante?s?'
  unfinished: 'et|des|du|sur'
  measure: 'chiffre d[''’]affaires|ventes|produits|résultat|bénéfice|actifs?|passifs?|capitaux|dettes|trésorerie|créances|impôts?'
  vague: 'dont'
  remainder: 'autres?'
  movement: 'variation|augmentation|diminution'
  carried: 'capitaux|réserves|trésorerie|solde'
  opening: 'ouverture'
  counted: 'nombre|effectifs?|salariés'
  per_share: 'par action'
  rate: 'taux|moyen(?:ne)?'
  percentage: 'taux|marge'
  outflow: 'achats|coûts?|dotations'
  either_way: 'produits|résultat'
  revenue: 'chiffre d[''’]affaires'
  balance_sheet: 'bilan(?: consolidé)?'
  income_statement: 'compte de résultat(?: consolidé)?'
  cash_flow_statement: 'tableau des flux de trésorerie(?: consolidés?)?'
  annual_report: 'rapport annuel'
  company: 'sa|sas'
  legal_form: 'sa|sas'

annual_report: 'le rapport annuel {{ year }} de {{ company }}'
annual_reports: 'les rapports annuels {{ years }} de {{ company }}'
in_quotes: '« {{ text }} »'
in_section: '{{ item }} sous {{ text }}'
in_total: '{{ item }} dans la ventilation de {{ text }}'
in_heading: '{{ item }} dans la section {{ text }}'
in_balance_sheet: '{{ item }} au bilan'
in_income_statement: '{{ item }} au compte de résultat'
in_cash_flow_statement: '{{ item }} au tableau des flux de trésorerie'
list_comma: '{{ first }}, {{ second }}'
list_and: '{{ first }} et {{ second }}'

money: '{{ number }} {{ currency }}'
scaled: '{{ number }} {{ scale }}'
scale_names: ['mille', 'millions', 'milliards']
percentage: '{{ number }} %'
agreement: 'oui'

ask_value:
  - 'D’après {{ report }}, à combien s’élève le poste {{ item }} en {{ year }} ?'
  - 'Il me faut le chiffre {{ year }} pour {{ item }}. Quel est-il, selon {{ report }} ?'
ask_growth:
  - 'D’après {{ report }}, de quel pourcentage le poste {{ item }} a-t-il varié de {{ start }} à {{ year }} ?'
  - 'Quel a été le taux de croissance de {{ item }} entre {{ start }} et {{ year }} ? Utilisez {{ report }}.'
ask_difference:
  - 'D’après {{ report }}, de quel montant le poste {{ item }} a-t-il varié de {{ start }} à {{ year }} ?'
  - 'Quelle a été la variation absolue de {{ item }} entre {{ start }} et {{ year }} ? Utilisez {{ report }}.'
ask_share:
  - 'D’après {{ report }}, quelle part de {{ total }} représente {{ item }} en {{ year }} ?'
  - 'Quel pourcentage de {{ total }} revient à {{ item }} en {{ year }} ? Utilisez {{ report }}.'
ask_margin:
  - 'Avec {{ report }}, calculez {{ item }} en pourcentage de {{ total }} pour {{ year }}.'
  - 'Quel est en {{ year }} le rapport entre {{ item }} et le poste {{ total }} ? Utilisez {{ report }}.'
ask_series:
  - 'Avec {{ reports }}, donnez le poste {{ item }} pour chaque année de {{ start }} à {{ year }}.'
  - 'Comment {{ item }} a-t-il évolué, année par année, de {{ start }} à {{ year }} ? Utilisez {{ reports }}.'
ask_best_year:
  - 'Sur les chiffres de {{ start }} à {{ year }}, en quelle année le poste {{ item }} a-t-il le plus progressé, et de quel pourcentage ? Utilisez {{ reports }}.'
  - 'Prenez {{ item }} de {{ start }} à {{ year }} dans {{ reports }}. Quelle année a le plus fort taux de croissance, et quel est-il ?'
ask_highest:
  - 'Comparez {{ item }} dans {{ reports }}, pour la dernière année de chacun. Quelle société est en tête, et de quel montant ?'
  - 'Selon {{ reports }}, quelle société affiche le plus pour {{ item }} sur son dernier exercice, et avec quel écart ?'
ask_agree:
  - 'Est-ce que {{ reports }} concordent sur {{ item }} pour {{ year }} ? Sinon, que dit chacun ?'
  - 'Vérifiez le chiffre {{ year }} pour {{ item }} dans {{ reports }}. Est-il le même ? S’il a changé, donnez les deux.'

give_value: 'Donnez le chiffre avec son unité, ou « non précisé » si le rapport ne le contient pas.'
give_growth: 'Donnez un pourcentage, avec un signe moins en cas de baisse.'
give_difference: 'Donnez le montant avec son unité, avec un signe moins en cas de baisse.'
give_series: 'Donnez les chiffres avec leur unité, à partir de la première année, séparés par des points-virgules.'
give_best_year: 'Donnez l’année, un point-virgule et le pourcentage.'
give_highest: 'Donnez la société ou le titre de son rapport, un point-virgule et son avance sur la suivante, avec l’unité.'
give_agree: 'Répondez « oui », ou donnez les deux chiffres avec leur unité, celui du premier rapport d’abord, séparés par un point-virgule.'
rule_rounding: 'Arrondissez le pourcentage à une décimale.'

note_figure: 'Pour {{ year }}, cela fait {{ figure }}.'
note_years: 'Le tableau n’a pas de colonne pour {{ year }}.'

source_statement: 'le tableau {{ heading }} de {{ report }}'
source_heading: 'la section {{ heading }} de {{ report }}'
prose_source:
  - 'Cela provient de la ligne {{ label }} dans {{ source }}.'
  - 'Voir la ligne {{ label }} dans {{ source }}.'
prose_sources: 'Les chiffres sont ceux des lignes {{ label }} et {{ total }} dans {{ source }}.'
prose_thousands: 'Les chiffres y sont en milliers ; ils sont écrits ici en entier.'
prose_converted: 'Les rapports ont des unités différentes ; les chiffres sont donc convertis dans la plus grande et arrondis.'
prose_outflow: 'Le poste y figure en négatif, car c’est une sortie ou une déduction.'
prose_value:
  - 'En {{ year }}, le poste {{ item }} s’élève à {{ answer }}.'
  - 'Le chiffre {{ year }} pour {{ item }} est de {{ answer }}.'
prose_previous: 'En {{ year }}, il était de {{ figure }}.'
prose_absent: 'La ligne {{ label }} dans {{ source }} couvre seulement {{ years }}. Pour {{ year }}, il faudrait un rapport antérieur.'
prose_rise:
  - 'Le poste {{ item }} a augmenté de {{ answer }}, de {{ old }} en {{ start }} à {{ new }} en {{ year }}. Le calcul : {{ sum }}.'
  - 'C’est une hausse de {{ answer }} : {{ item }} est passé de {{ old }} en {{ start }} à {{ new }} en {{ year }}. Le calcul : {{ sum }}.'
prose_fall: 'Le poste {{ item }} a baissé de {{ old }} en {{ start }} à {{ new }} en {{ year }}, soit une variation de {{ answer }}. Le calcul : {{ sum }}.'
prose_ratio: 'Cela fait {{ answer }}. En {{ year }}, {{ item }} s’élève à {{ part }} et {{ total }} à {{ whole }}. Le calcul : {{ sum }}.'
prose_line: '- {{ name }} : {{ figure }}'
prose_owner: '{{ owner }}, {{ year }}'
prose_series: "Voici les chiffres de {{ item }}, année par année :\n\n{{ lines }}"
prose_best_year: "La plus forte croissance de {{ item }} a eu lieu en {{ year }}, avec {{ answer }}. Le calcul : {{ sum }}. Année par année :\n\n{{ lines }}"
prose_highest: "{{ winner }} est en tête pour {{ item }}, de {{ answer }} ({{ sum }}) :\n\n{{ lines }}"
prose_agree: '{{ answer }}. Les deux rapports donnent {{ old }} pour {{ item }} en {{ year }}.'
prose_differ: 'Non, l’écart est de {{ gap }}. Pour {{ item }} en {{ year }}, le rapport {{ first }} donne {{ old }} et le rapport {{ second }} donne {{ new }}.'
