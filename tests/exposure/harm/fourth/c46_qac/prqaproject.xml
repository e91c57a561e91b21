<prqaproject><file name="open.c"/></prqaproject>
