WARN=-Wall -Wshadow -Werror
