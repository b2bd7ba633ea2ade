# Spanish. The text is model-written, and no native speaker has reviewed it. docs/figures.md explains the keys.
table_words:
  thousands: 'en miles|(?<!\d )miles de (?:euros|dólares)'
  millions: 'en millones|(?<!\d )millones de (?:euros|dólares)'
  other_scales: 'miles de millones'
  dollars: 'dólares'
  period: 'ejercicio|año|al|de'
  change: 'variación'
  notes: 'notas?'
  not_a_year: 'trimestre|semestre|previsión'
  lead_in: 'siguientes?'
  unfinished: 'y|de|del|por|para'
  measure: 'ventas|ingresos|gastos|costes?|resultado|beneficio|activos?|pasivos?|patrimonio|deudas?|efectivo|existencias|impuestos?'
  remainder: 'otr[oa]s'
  movement: 'variación|aumento|disminución'
  carried: 'patrimonio|reservas|efectivo|saldo'
  opening: 'saldo inicial|al inicio'
  counted: 'número|acciones|empleados'
  per_share: 'por acción'
  rate: 'medio|promedio|tasa'
  percentage: 'tasa|margen'
  outflow: 'gastos|costes?|pagos'
  either_way: 'ingresos|resultado'
  revenue: 'ventas|ingresos'
  balance_sheet: 'balance(?: de situación)?(?: consolidado)?'
  income_statement: 'cuenta de (?:resultados|pérdidas y ganancias)(?: consolidada)?'
  cash_flow_statement: 'estado de flujos de efectivo(?: consolidado)?'
  annual_report: 'informe anual'
  company: 's\.a\.|s\.l\.'
  legal_form: 's\.a\.|s\.l\.'

annual_report: 'el informe anual de {{ year }} de {{ company }}'
annual_reports: 'los informes anuales de {{ years }} de {{ company }}'
in_quotes: '«{{ text }}»'
in_section: '{{ item }} dentro de {{ text }}'
in_total: '{{ item }} en el desglose de {{ text }}'
in_heading: '{{ item }} en la sección {{ text }}'
in_balance_sheet: '{{ item }} en el balance'
in_income_statement: '{{ item }} en la cuenta de resultados'
in_cash_flow_statement: '{{ item }} en el estado de flujos de efectivo'
list_comma: '{{ first }}, {{ second }}'
list_and: '{{ first }} y {{ second }}'

money: '{{ number }} {{ currency }}'
scaled: '{{ number }} {{ scale }}'
scale_names: ['mil', 'millones', 'mil millones']
percentage: '{{ number }} %'
agreement: 'sí'

ask_value:
  - 'Según {{ report }}, ¿a cuánto ascendió la partida {{ item }} en {{ year }}?'
  - 'Necesito la cifra de {{ year }} para {{ item }}. ¿Cuál es, según {{ report }}?'
ask_growth:
  - 'Según {{ report }}, ¿en qué porcentaje varió la partida {{ item }} de {{ start }} a {{ year }}?'
  - '¿Cuál fue la tasa de crecimiento de {{ item }} entre {{ start }} y {{ year }}? Usa {{ report }}.'
ask_difference:
  - 'Según {{ report }}, ¿en qué importe varió la partida {{ item }} de {{ start }} a {{ year }}?'
  - '¿Cuál fue la variación absoluta de {{ item }} entre {{ start }} y {{ year }}? Usa {{ report }}.'
ask_share:
  - 'Según {{ report }}, ¿qué porcentaje de {{ total }} representó {{ item }} en {{ year }}?'
  - '¿Qué peso tuvo {{ item }} dentro del total {{ total }} en {{ year }}? Usa {{ report }}.'
ask_margin:
  - 'Con {{ report }}, calcula {{ item }} como porcentaje de {{ total }} en {{ year }}.'
  - '¿Cuál fue en {{ year }} la proporción entre {{ item }} y la partida {{ total }}? Usa {{ report }}.'
ask_series:
  - 'Con {{ reports }}, indica la partida {{ item }} para cada año de {{ start }} a {{ year }}.'
  - '¿Cómo evolucionó {{ item }} año a año entre {{ start }} y {{ year }}? Usa {{ reports }}.'
ask_best_year:
  - 'Con las cifras de {{ start }} a {{ year }}, ¿en qué año creció más la partida {{ item }}, y en qué porcentaje? Usa {{ reports }}.'
  - 'Toma {{ item }} de {{ start }} a {{ year }} en {{ reports }}. ¿Qué año tuvo la mayor tasa de crecimiento, y cuál fue?'
ask_highest:
  - 'Compara {{ item }} en {{ reports }}, con el último año de cada uno. ¿Qué empresa tiene más, y por qué importe?'
  - 'Según {{ reports }}, ¿qué empresa lidera en {{ item }} en su último ejercicio, y con qué diferencia?'
ask_agree:
  - '¿Coinciden {{ reports }} en la partida {{ item }} para {{ year }}? Si no, ¿qué dice cada uno?'
  - 'Comprueba la cifra de {{ year }} para {{ item }} en {{ reports }}. ¿Es la misma? Si cambió, da las dos.'

give_value: 'Da la cifra con su unidad, o «no se indica» si el informe no la contiene.'
give_growth: 'Da un porcentaje, con signo menos si es un descenso.'
give_difference: 'Da el importe con su unidad, con signo menos si es un descenso.'
give_series: 'Da las cifras con su unidad, desde el primer año, separadas por punto y coma.'
give_best_year: 'Da el año, un punto y coma y el porcentaje.'
give_highest: 'Da la empresa o el título de su informe, un punto y coma y su ventaja sobre la siguiente, con la unidad.'
give_agree: 'Responde «sí», o da las dos cifras con su unidad, primero la del informe anterior, separadas por punto y coma.'
rule_rounding: 'Redondea el porcentaje a un decimal.'

note_figure: 'Para {{ year }}, son {{ figure }}.'
note_years: 'La tabla no tiene columna para {{ year }}.'

source_statement: 'la tabla {{ heading }} de {{ report }}'
source_heading: 'la sección {{ heading }} de {{ report }}'
prose_source:
  - 'El dato procede de la línea {{ label }} en {{ source }}.'
  - 'Véase la línea {{ label }} en {{ source }}.'
prose_sources: 'Las cifras son las líneas {{ label }} y {{ total }} en {{ source }}.'
prose_thousands: 'Allí las cifras están en miles; aquí van completas.'
prose_converted: 'Los informes usan unidades distintas, así que las cifras se han convertido a la mayor y redondeado.'
prose_outflow: 'Allí figura en negativo porque es una salida o una deducción.'
prose_value:
  - 'En {{ year }}, la partida {{ item }} ascendió a {{ answer }}.'
  - 'La cifra de {{ year }} para {{ item }} es {{ answer }}.'
prose_previous: 'En {{ year }} fue de {{ figure }}.'
prose_absent: 'La línea {{ label }} en {{ source }} solo cubre {{ years }}. Para {{ year }} haría falta un informe anterior.'
prose_rise:
  - 'La partida {{ item }} aumentó {{ answer }}, de {{ old }} en {{ start }} a {{ new }} en {{ year }}. El cálculo es {{ sum }}.'
  - 'Fue un aumento de {{ answer }}: {{ item }} pasó de {{ old }} en {{ start }} a {{ new }} en {{ year }}. El cálculo es {{ sum }}.'
prose_fall: 'La partida {{ item }} bajó de {{ old }} en {{ start }} a {{ new }} en {{ year }}, una variación de {{ answer }}. El cálculo es {{ sum }}.'
prose_ratio: 'Fue el {{ answer }}. En {{ year }}, {{ item }} ascendió a {{ part }} y {{ total }} a {{ whole }}. El cálculo es {{ sum }}.'
prose_line: '- {{ name }}: {{ figure }}'
prose_owner: '{{ owner }}, {{ year }}'
prose_series: "Estas son las cifras de {{ item }}, año a año:\n\n{{ lines }}"
prose_best_year: "El mayor crecimiento de {{ item }} se dio en {{ year }}, con un {{ answer }}. El cálculo es {{ sum }}. Año a año:\n\n{{ lines }}"
prose_highest: "{{ winner }} va por delante en {{ item }}, por {{ answer }} ({{ sum }}):\n\n{{ lines }}"
prose_agree: '{{ answer }}. Los dos informes dan {{ old }} para {{ item }} en {{ year }}.'
prose_differ: 'Difieren en {{ gap }}. Para {{ item }} en {{ year }}, el informe de {{ first }} da {{ old }} y el de {{ second }} da {{ new }}.'
