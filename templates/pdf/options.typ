<# The options of a multiple-choice part. #>
#grid(columns: (1fr,) * << part.columns >>, row-gutter: 0.75em, column-gutter: 0.6em,
<% for letter, text in part.options %>
  [(<< letter >>)#h(0.6em)<< text | phrase >>],
<% endfor %>
)
