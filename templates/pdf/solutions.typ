<# One student's worked solutions. #>
<% include "style.typ" %>
<% include "worked.typ" %>
<% block top %>
#set page(footer: footer([Solutions · << sheet.title >> · << sheet.code >>]))
#masthead([<< title >>: solutions], [<< sheet.title >><% if sheet.name %> · << sheet.name >><% endif %>])
<% endblock %>

<% for solution in solutions %>
#problem-head([Problem << solution.problem.number >>. << solution.title >>], [<< solution.problem.points >>])
#block(breakable: false, sticky: true)[<< solution.problem.stem | prose >>]

<% for question, worked in solution.parts %>
#worked([<< question.label >>], [<< question.prompt | phrase >>], [<< worked.key | phrase >>])[
<% block mark scoped %><% endblock %>
<< worked.work | prose >>
]
<% endfor %>
#remark([Check], accent, sticky: true)[<< solution.check | prose >>]
#remark([Usual trap], warning)[<< solution.trap | prose >>]
<% endfor %>
