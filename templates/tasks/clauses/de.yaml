# The wording of `clauses` in German. en.yaml explains the groups.
ask_defined_term:
  - 'Was bedeutet „{{ term }}“ in „{{ title }}“, und welche anderen definierten Begriffe verwendet diese Definition?'
  - 'Ich prüfe gerade „{{ title }}“. Wie ist „{{ term }}“ dort definiert, und welche anderen definierten Begriffe kommen in der Definition vor?'
  - 'Wir wollen die Definition von „{{ term }}“ in „{{ title }}“ überarbeiten. Wie lautet sie, und auf welche anderen definierten Begriffe stützt sie sich?'
ask_follow_1:
  - 'In „{{ title }}“ verweist die Klausel „{{ heading }}“ auf einen anderen Abschnitt.'
  - 'Ich lese die Klausel „{{ heading }}“ in „{{ title }}“ und werde dort auf einen anderen Abschnitt verwiesen.'
ask_follow_2:
  - 'In „{{ title }}“ verweist die Klausel „{{ heading }}“ auf einen zweiten Abschnitt und dieser auf einen dritten. Mir geht es um den dritten.'
  - 'Die Klausel „{{ heading }}“ in „{{ title }}“ verweist auf einen anderen Abschnitt, der seinerseits weiterverweist. Ich brauche den Abschnitt, bei dem ich dann lande.'
ask_follow_3:
  - 'Beginne in „{{ title }}“ bei der Klausel „{{ heading }}“ und folge nacheinander drei Verweisen bis zu dem Abschnitt, zu dem sie führen.'
  - 'Die Klausel „{{ heading }}“ in „{{ title }}“ verweist auf einen zweiten Abschnitt, dieser auf einen dritten und der auf einen vierten. Ich brauche den vierten.'
want_heading:
  - 'Welcher Abschnitt ist das, und wie lautet seine Überschrift?'
  - 'Kannst du mir seine Nummer und seine Überschrift nennen?'
want_period:
  - 'Welche Frist oder Dauer nennt dieser Abschnitt?'
  - 'Wie lang ist der dort genannte Zeitraum?'
want_amount:
  - 'Welchen Geldbetrag nennt dieser Abschnitt?'
  - 'Wie hoch ist der dort genannte Betrag?'
want_percentage:
  - 'Welchen Prozentsatz nennt dieser Abschnitt?'
  - 'Wie hoch ist der dort genannte Prozentsatz?'
ask_impact:
  - 'Wir ändern die Klausel „{{ heading }}“ in „{{ title }}“. Welche anderen Abschnitte verweisen darauf?'
  - 'Wenn wir die Klausel „{{ heading }}“ aus „{{ title }}“ streichen, in welchen anderen Abschnitten müssen wir dann Verweise anpassen?'
  - 'Wo wird in „{{ title }}“ sonst noch auf die Klausel „{{ heading }}“ verwiesen?'
ask_wider_impact:
  - 'Wir ändern die Klausel „{{ heading }}“ in „{{ title }}“. Welche anderen Abschnitte verweisen darauf, direkt oder über einen weiteren Abschnitt?'
  - 'Ich möchte die Folgen einer Änderung der Klausel „{{ heading }}“ in „{{ title }}“ abschätzen. Welche anderen Abschnitte verweisen auf sie, und welche auf einen von diesen?'
ask_impact_by_title:
  - 'Wir überarbeiten {{ section }} von „{{ title }}“. Welche anderen Abschnitte verweisen mit der Überschrift darauf?'
  - 'Wir wollen {{ section }} von „{{ title }}“ umbenennen. In welchen anderen Abschnitten steht ein Verweis mit der bisherigen Überschrift?'
ask_values:
  - 'Liste alle Fristen und Zeiträume, Geldbeträge und Prozentsätze in {{ section }} von „{{ title }}“ auf.'
  - 'Ich fasse „{{ title }}“ zusammen. Welche Zeiträume, Geldbeträge und Prozentsätze nennt {{ section }}, und wo?'
ask_broken:
  - 'Prüfe die Querverweise in „{{ title }}“. Führt einer zu einem Abschnitt, den es nicht gibt?'
  - 'Ich lese „{{ title }}“ Korrektur. Auf welche Abschnittsnummern wird verwiesen, die im Dokument fehlen?'

rule_terms: 'Kurzbezeichnungen für die Parteien oder das Dokument zählen mit.'
rule_impact: 'Ich brauche nur Verweise mit Nummer, jeweils mit dem genauen Abschnitt, in dem sie stehen. Ein Bereich zählt für jeden Abschnitt darin.'
rule_impact_by_title: 'Nenne jeweils die genaue Abschnittsnummer.'
rule_broken: 'Verweise auf Gesetze und andere Dokumente sowie Absätze und Buchstaben bleiben außer Betracht.'
rule_values: 'Lass Kalenderdaten und Zeiträume ohne Zahl (wie monatlich) weg. Gib mir JSON: eine Liste mit der genauen Abschnittsnummer ("section"), dem Wert im Wortlaut ("value") und einem Zitat ("quote").'
give_terms: 'Nenne als Antwort diese anderen Begriffe, durch Semikolons getrennt.'
give_sections: 'Nenne die gesuchten Abschnittsnummern, durch Semikolons getrennt, oder „{{ nothing }}“.'
give_heading: 'Nenne als Antwort nur die Überschrift.'

section_name: 'Abschnitt {{ number }}'
note_term_defines: 'Das ist die Definition von „{{ term }}“.'
note_term_uses: '„{{ term }}“ kommt in dieser Definition vor und ist selbst definiert.'
note_section_refers: '{{ section }} verweist auf {{ other }}.'
note_section_states: '{{ section }} nennt: {{ other }}.'
note_section_lacks: '{{ section }} verweist auf {{ other }}, was es im Dokument nicht gibt.'
note_no_definition: 'Das Dokument definiert und verwendet diesen Begriff nicht.'
note_no_follow: 'Dieser Abschnitt nennt keinen Zeitraum.'
note_no_impact: 'Kein anderer Abschnitt verweist mit der Nummer darauf.'
note_no_broken: 'Alle Abschnitte, auf die das Dokument intern verweist, sind vorhanden.'

section_of: '{{ section }} von {{ text }}'
with_remark: '{{ text }} ({{ remark }})'
prose_definition:
  - '{{ source }} definiert {{ subject }} so: {{ quote }}'
  - 'Die Definition von {{ subject }} steht in {{ source }}: {{ quote }}'
prose_uses:
  - 'Sie stützt sich auf die definierten Begriffe {{ terms }}.'
  - 'Die anderen definierten Begriffe darin sind {{ terms }}.'
prose_uses_one:
  - 'Sie stützt sich auf einen weiteren definierten Begriff: {{ terms }}.'
  - 'Der einzige andere definierte Begriff darin ist {{ terms }}.'
prose_heading:
  - 'Das ist {{ section }} mit der Überschrift {{ answer }} in {{ source }}.'
  - 'In {{ source }} führt der Verweis zu {{ section }}, {{ answer }}.'
prose_value:
  - '{{ section }} von {{ source }} nennt dafür: {{ answer }}.'
  - 'Der Verweis führt zu {{ section }} von {{ source }}. Dort steht: {{ answer }}.'
prose_impact:
  - 'Die Klausel ist {{ section }} von {{ source }}. Diese Abschnitte verweisen darauf:'
  - 'Es geht um {{ section }} von {{ source }}. Zu prüfen sind diese Abschnitte:'
prose_wider_impact: 'Die Klausel ist {{ section }} von {{ source }}. Diese Abschnitte verweisen direkt oder über einen weiteren darauf:'
prose_impact_one:
  - 'Die Klausel ist {{ section }} von {{ source }}, und nur ein anderer Abschnitt verweist darauf.'
  - 'Es geht um {{ section }} von {{ source }}. Zu prüfen ist nur ein Abschnitt.'
prose_impact_by_title: '{{ section }} von {{ source }} hat die Überschrift {{ subject }}. Mit ihr wird hier darauf verwiesen:'
prose_terms:
  - 'Das steht in {{ section }} von {{ source }}:'
  - 'In {{ section }} von {{ source }} habe ich Folgendes gefunden:'
prose_broken:
  - 'Diese Verweise in {{ source }} führen ins Leere:'
  - 'In {{ source }} ist Folgendes zu korrigieren:'
prose_broken_one: 'Ein Verweis in {{ source }} führt ins Leere.'
prose_refers:
  - '{{ section }} verweist auf {{ other }}: {{ quote }}'
  - '{{ section }} nimmt Bezug auf {{ other }}: {{ quote }}'
prose_states: 'In {{ section }} heißt es: {{ quote }}'
prose_opens: '{{ section }} selbst beginnt so: {{ quote }}'
prose_lacks: '{{ other }} fehlt im Dokument, doch {{ section }} verweist darauf: {{ quote }}'
prose_no_definition: '{{ source }} definiert {{ subject }} nicht und verwendet den Begriff auch nirgends.'
prose_no_follow: 'Der Verweis führt zu {{ section }} von {{ source }}, und dort ist kein Zeitraum genannt.'
prose_no_impact: 'Die Klausel ist {{ section }} von {{ source }}, und kein anderer Abschnitt verweist mit dieser Nummer darauf.'
prose_no_broken: 'Alle Abschnitte, auf die {{ source }} intern verweist, sind vorhanden.'
prose_only_a_part: 'Mir liegt nur ein Teil dieses Dokuments vor. Prüfen Sie daher auch den Rest.'
