if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

setlocal indentexpr=s:Indent() indentkeys=0},o,O,!^F
let b:undo_indent = 'setlocal indentexpr< indentkeys<'

function! s:Indent() abort
  let above = prevnonblank(v:lnum - 1)
  let code = substitute(getline(above), '\v"%(\\.|[^"\\])*"|//.*', '', 'g')
  let steps = (code =~# '{\s*$') - (getline(v:lnum) =~# '^\s*}')
  return max([0, indent(above) + steps * shiftwidth()])
endfunction
