if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,_,192-255
" Only a grid spans lines, and it ends at the first brace.
syntax sync match mazeSync grouphere NONE /^\s*}/

" Any stretch of a line that stops short of its comment and does not end inside a string.
let s:code = '%("%(\\.|[^"\\])*"|%(//)@![^"])*'
let s:keywords = 'maze|board|graph|grid|time|goal|knight|route|expect|allow|node|hole|mouse|cat|first'

syntax match mazeNode /\k\+/ contained
syntax match mazeTitle /\%(\k\|-\)\+/ contained
syntax match mazeCode /\%(\k\|-\)\+/ contained
syntax match mazeMove /[udlr]\+/ contained
syntax match mazeNumber /-\?\<\d\+/ contained
syntax match mazeDashes /--/ contained
syntax keyword mazeValue shortest longest full yes no unique route routes mouse cat draw contained
syntax match mazeEscape /\\["\\]/ contained
syntax region mazeString start=/"/ excludenl end=/"\|$/ contained contains=mazeEscape

syntax match mazeBadCell /[^[:space:].}\u00a0\u2000-\u200a\u202f\u205f\u3000]/ contained
syntax match mazeWall /[x#]\+/ contained
syntax match mazeStart /s/ contained
syntax match mazeDoor /d/ contained
syntax match mazeKnight /k/ contained

" Of the items that start in one column, the last defined wins.
syntax match mazeComment "//.*" contains=@Spell

syntax region mazeStatement matchgroup=mazeKeyword start=/\v^\s*%(time|goal|knight|expect|first)>/ end=/$/
      \ contains=mazeValue,mazeNumber,mazeComment
syntax region mazeStatement matchgroup=mazeKeyword start=/\v^\s*%(node|hole|mouse|cat)>/ end=/$/
      \ contains=mazeNode,mazeString,mazeComment
syntax region mazeStatement matchgroup=mazeKeyword start=/^\s*route\>/ end=/$/ contains=mazeMove,mazeComment
syntax region mazeStatement matchgroup=mazeKeyword start=/^\s*allow\>/ end=/$/ contains=mazeCode,mazeComment

" Where the brace is missing, a statement or a header closes the grid.
execute 'syntax region mazeGrid matchgroup=mazeKeyword start=/^\s*grid\>/ matchgroup=NONE'
      \ 'end=/}/ end=/\v^\ze\s*%(' .. s:keywords .. ')>/'
      \ 'contains=mazeBadCell,mazeBrace,mazeWall,mazeStart,mazeDoor,mazeKnight,mazeComment'
syntax match mazeBrace /{/ contained

" A line with `--` is edges, whatever its first word, unless it is a whole header.
let s:header = 'syntax region mazeHeader matchgroup=mazeKind end=/$/ contains=mazeTitle,mazeString,mazeComment'
execute s:header 'start=+\v^\s*%(maze|board|graph)>+'
execute 'syntax region mazeEdges start=+\v^%(' .. s:code .. '--)@=+ end=/$/'
      \ 'contains=mazeNode,mazeDashes,mazeString,mazeComment'
execute s:header 'start=+\v^\s*%(maze|board|graph)>%(' .. s:code .. '\{\s*%(//|$))@=+'

highlight default link mazeKind Keyword
highlight default link mazeKeyword Keyword
highlight default link mazeTitle Type
highlight default link mazeNode Identifier
highlight default link mazeDashes Operator
highlight default link mazeValue Constant
highlight default link mazeCode Constant
highlight default link mazeMove String
highlight default link mazeNumber Number
highlight default link mazeString String
highlight default link mazeEscape SpecialChar
highlight default link mazeComment Comment
highlight default link mazeBadCell Error

" Floor is only a dot, so a route needs a background, and every colour scheme gives the diff groups one.
highlight default link mazeWall Comment
highlight default link mazeStart DiffText
highlight default link mazeDoor DiffText
highlight default link mazeKnight WarningMsg
highlight default link @lsp.mod.wall.maze mazeWall
highlight default link @lsp.mod.start.maze mazeStart
highlight default link @lsp.mod.door.maze mazeDoor
highlight default link @lsp.mod.knight.maze mazeKnight
highlight default link @lsp.mod.attacked.maze DiffChange
highlight default link @lsp.mod.route.maze DiffAdd

let b:current_syntax = 'maze'
