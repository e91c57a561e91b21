app:
	awk -f mkproto.awk geom.c > proto.gen
	gcc -Werror=implicit-function-declaration main.c geom.c -o app
