qiguan_test(text_test SOURCES decoder_test.cpp strings_test.cpp USES qiguan_text)
