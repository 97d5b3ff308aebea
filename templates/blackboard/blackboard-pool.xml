{% from "question.html" import solution, stem %}
{% macro metadata(level, number, kind, most) -%}
<{{ level | lower }}metadata>
<bbmd_asi_object_id>_{{ 100000 * pool.number + number }}_1</bbmd_asi_object_id><bbmd_asitype>{{ level }}</bbmd_asitype><bbmd_assessmenttype>Pool</bbmd_assessmenttype><bbmd_sectiontype>Subsection</bbmd_sectiontype><bbmd_questiontype>{{ kind }}</bbmd_questiontype>
<bbmd_is_from_cartridge>false</bbmd_is_from_cartridge><bbmd_is_disabled>false</bbmd_is_disabled><bbmd_negative_points_ind>N</bbmd_negative_points_ind><bbmd_canvas_fullcrdt_ind>false</bbmd_canvas_fullcrdt_ind><bbmd_all_fullcredit_ind>false</bbmd_all_fullcredit_ind>
<bbmd_numbertype>none</bbmd_numbertype><bbmd_partialcredit>false</bbmd_partialcredit><bbmd_orientationtype>vertical</bbmd_orientationtype><bbmd_is_extracredit>false</bbmd_is_extracredit>
<qmd_absolutescore_max>{{ most }}</qmd_absolutescore_max><qmd_weighting>0</qmd_weighting><qmd_instructornotes/>
</{{ level | lower }}metadata>
{%- endmacro %}
{% macro material(html) -%}
<material><mat_extension><mat_formattedtext type="HTML">{{ html | linked | forceescape }}</mat_formattedtext></mat_extension></material>
{%- endmacro %}
{% macro block(html) -%}
<flow_mat class="Block"><flow_mat class="FORMATTED_TEXT_BLOCK">{{ material(html) }}</flow_mat></flow_mat>
{%- endmacro %}
{% set instructions_html %}{{ instructions }}{% endset %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop>
<assessment title="{{ title }}, {{ pool.name }}">
{{ metadata("Assessment", 0, "Multiple Choice", 0) }}
<rubric view="All"><flow_mat class="Block">{{ material(instructions_html) }}</flow_mat></rubric>
<presentation_material><flow_mat class="Block">{{ material("") }}</flow_mat></presentation_material>
<section>
{{ metadata("Section", 1, "Multiple Choice", 0) }}
{% for item in pool.items %}
{% set part = item.parts[0] %}
<item title="{{ item.name }}" maxattempts="0">
{{ metadata("Item", 1 + loop.index, "Multiple Choice" if part.options else "Numeric", item.points | points) }}
<presentation><flow class="Block">
  <flow class="QUESTION_BLOCK"><flow class="FORMATTED_TEXT_BLOCK">{{ material(stem(item)) }}</flow></flow>
  <flow class="RESPONSE_BLOCK">
{% if part.options %}
    <response_lid ident="response" rcardinality="Single" rtiming="No"><render_choice shuffle="No" minnumber="0" maxnumber="0">
{% for option in part.options %}
      <flow_label class="Block"><response_label ident="{{ item.id }}_{{ option.letter }}" shuffle="No" rarea="Ellipse" rrange="Exact"><flow_mat class="FORMATTED_TEXT_BLOCK">{{ material(option.text | phrase) }}</flow_mat></response_label></flow_label>
{% endfor %}
    </render_choice></response_lid>
{% else %}
    <response_num ident="response" rcardinality="Single" rtiming="No"><render_fib charset="us-ascii" encoding="UTF_8" rows="0" columns="0" maxchars="0" prompt="Box" fibtype="Decimal" minnumber="0" maxnumber="0"/></response_num>
{% endif %}
  </flow>
</flow></presentation>
<resprocessing scoremodel="SumOfScores">
  <outcomes><decvar varname="SCORE" vartype="Decimal" defaultval="0" minvalue="0" maxvalue="{{ item.points | points }}"/></outcomes>
{% for option in part.options if option.is_key %}
  <respcondition title="correct"><conditionvar><varequal respident="response" case="No">{{ item.id }}_{{ option.letter }}</varequal></conditionvar><setvar variablename="SCORE" action="Set">SCORE.max</setvar><displayfeedback linkrefid="correct" feedbacktype="Response"/></respcondition>
{% endfor %}
{% for blank in part.blanks %}
  <respcondition title="{{ item.id }}"><conditionvar><vargte respident="response">{{ blank.key.low }}</vargte><varlte respident="response">{{ blank.key.high }}</varlte><varequal respident="response" case="No">{{ blank.key.value }}</varequal></conditionvar><displayfeedback linkrefid="correct" feedbacktype="Response"/></respcondition>
{% endfor %}
  <respcondition title="incorrect"><conditionvar><other/></conditionvar><setvar variablename="SCORE" action="Set">0</setvar><displayfeedback linkrefid="incorrect" feedbacktype="Response"/></respcondition>
{% for option in part.options %}
  <respcondition><conditionvar><varequal respident="{{ item.id }}_{{ option.letter }}" case="No"/></conditionvar><setvar variablename="SCORE" action="Set">{{ 100 if option.is_key else 0 }}</setvar><displayfeedback linkrefid="{{ item.id }}_{{ option.letter }}" feedbacktype="Response"/></respcondition>
{% endfor %}
</resprocessing>
<itemfeedback ident="correct" view="All">{{ block(solution(item)) }}</itemfeedback>
<itemfeedback ident="incorrect" view="All">{{ block(solution(item, list_mistakes=true)) }}</itemfeedback>
{% for option in part.options %}
<itemfeedback ident="{{ item.id }}_{{ option.letter }}" view="All"><solution view="All" feedbackstyle="Complete"><solutionmaterial>{{ block(option.feedback | phrase) }}</solutionmaterial></solution></itemfeedback>
{% endfor %}
</item>
{% endfor %}
</section>
</assessment>
</questestinterop>
